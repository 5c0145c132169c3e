package gastrace.parsers.load;

import gastrace.parsers.capture.CaptureDocument;
import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.Decoder;
import gastrace.parsers.input.InputException;
import gastrace.parsers.input.LineReader;
import gastrace.parsers.input.Source;
import gastrace.parsers.input.Spool;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A source whose lines have been copied apart, process by process. */
final class SortedSource implements AutoCloseable {
  private final String path;
  private final Map<ProcessSorter.Part, Spool> copies = new LinkedHashMap<>();
  private final ByteBuffer lineHeader = ByteBuffer.allocate(Long.BYTES + Integer.BYTES);

  SortedSource(String path) {
    this.path = path;
  }

  /** With {@code document}, the source is one JSON value and not lines. */
  List<Lane> sort(Source source, DecodeOptions file, boolean document) {
    ProcessSorter sorter = new ProcessSorter(path, this::copy);
    if (document) {
      CaptureDocument.read(source, sorter::object);
    } else {
      try (LineReader reader = new LineReader(source.open(), path)) {
        while (reader.next()) {
          sorter.line(
              reader.bytes(),
              reader.start(),
              reader.end(),
              reader.number(),
              reader.startsDocument());
        }
      }
    }
    List<Lane> lanes = new ArrayList<>();
    copies.forEach(
        (part, copy) ->
            lanes.add(new Lane(part.options(file), part.isCapture(), () -> new CopiedLines(copy))));
    Lane log = lanes.stream().filter(lane -> !lane.isCapture()).findFirst().orElse(null);
    for (Lane lane : lanes) {
      if (lane.isCapture()) {
        lane.printedIn = log;
      } else {
        log = lane;
      }
    }
    return lanes;
  }

  private void copy(ProcessSorter.Part part, byte[] bytes, int start, int end, long number) {
    Spool copy = copies.computeIfAbsent(part, unused -> new Spool());
    copy.write(
        lineHeader.putLong(0, number).putInt(Long.BYTES, end - start).array(),
        0,
        lineHeader.capacity());
    copy.write(bytes, start, end - start);
  }

  private final class CopiedLines implements Lines {
    private final DataInputStream in;
    private byte[] line = new byte[512];

    CopiedLines(Spool spool) {
      in = new DataInputStream(new BufferedInputStream(spool.read(), 1 << 15));
    }

    @Override
    public boolean feed(Decoder decoder) {
      try {
        long number = in.readLong();
        int length = in.readInt();
        line = line.length < length ? new byte[length] : line;
        in.readFully(line, 0, length);
        decoder.line(line, 0, length, number);
        return true;
      } catch (EOFException end) {
        return false;
      } catch (IOException e) {
        throw InputException.unreadable(path, e);
      }
    }

    @Override
    public void close() {
      // The spool outlives its readers.
    }
  }

  @Override
  public void close() {
    try {
      for (Spool copy : copies.values()) {
        copy.close();
      }
    } catch (IOException e) {
      throw InputException.unreadable(path, e);
    }
  }
}
