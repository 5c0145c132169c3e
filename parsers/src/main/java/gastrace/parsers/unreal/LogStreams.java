package gastrace.parsers.unreal;

import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Side;
import gastrace.parsers.event.Stall;
import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.event.Tally;
import gastrace.parsers.event.TraceStream;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Hands each frame of a log to the side that wrote it, and opens and ends the sides' streams. */
final class LogStreams {
  private final DecodeOptions options;
  private final LogProfile profile;
  private final Tally tally;
  private final Consumer<Event> out;
  private final SideSorter sorter = new SideSorter();
  private final Map<Side, Open> open = new EnumMap<>(Side.class);
  private double start = Double.NaN;
  private boolean timed;
  private long frame;

  /** The latest incident of a side whose stream has yet to open. */
  private final Map<Side, Consumer<TraceStream>> early = new EnumMap<>(Side.class);

  private static final class Open {
    final LogEvents events;
    final Consumer<List<LogMessage>> assembly;
    final OldEffectLines oldLines = new OldEffectLines();
    StreamHeader header = StreamHeader.UNDECLARED;
    int revision = -1;

    Open(LogEvents events) {
      this.events = events;
      this.assembly =
          events.stream().isClient()
              ? new ClientFrame(events)::assemble
              : new ServerFrame(events)::assemble;
    }
  }

  LogStreams(DecodeOptions options, LogProfile profile, Tally tally, Consumer<Event> out) {
    this.options = options;
    this.profile = profile;
    this.tally = tally;
    this.out = out;
  }

  /** Called at the first timed line, with its wall time or NaN. */
  void startClock(double wallTime) {
    start = wallTime;
    timed = true;
  }

  void frame(double t, List<LogMessage> messages) {
    frame++;
    if (profile.hasSeen(MessageKind.CUE_ROUTED) && profile.hasSeen(MessageKind.CUE_HANDLED)) {
      // One play prints both.
      messages.removeIf(message -> message.kind == MessageKind.CUE_HANDLED);
    }
    Side only = profile.onlySide();
    if (only != null) {
      // What is left out is a client's own menu world, or the other side of a file given with
      // --client or --server.
      messages.removeIf(
          message ->
              message.side != null && message.side != only && message.kind != MessageKind.WARNING);
      run(only, t, messages);
      return;
    }
    sorter.sort(messages);
    for (int from = 0, to = 0; from < messages.size(); from = to) {
      Side side = messages.get(from).side;
      while (to < messages.size() && messages.get(to).side == side) {
        to++;
      }
      for (Side each : side == null ? List.copyOf(open.keySet()) : List.of(side)) {
        run(each, t, messages.subList(from, to));
      }
    }
  }

  private void run(Side side, double t, List<LogMessage> messages) {
    if (messages.isEmpty()
        || (!open.containsKey(side)
            && messages.get(0).kind == MessageKind.TRAVEL
            && messages.size() == 1)) {
      return;
    }
    Open stream = open(side, messages.get(0).line, t);
    stream.events.at(t, frame);
    boolean old =
        profile.hasSeen(MessageKind.OLD_ADDED)
            || profile.hasSeen(MessageKind.OLD_APPLIED)
            || profile.hasSeen(MessageKind.OLD_EXECUTED)
            || profile.hasSeen(MessageKind.OLD_REMOVING);
    stream.assembly.accept(old ? stream.oldLines.modernise(messages, side) : messages);
  }

  private Open open(Side side, long line, double t) {
    Open stream = open.get(side);
    boolean first = stream == null;
    if (stream == null) {
      String name = profile.isMixed() ? options.name() + ":" + side.label() : options.name();
      stream = new Open(new LogEvents(new TraceStream(name, options.path(), side), tally, out));
      open.put(side, stream);
    }
    if (stream.revision != profile.revision()) {
      stream.revision = profile.revision();
      StreamHeader header = profile.header(side, start);
      if (!header.equals(stream.header)) {
        stream.header = header;
        out.accept(
            Event.of(
                stream.events.stream(),
                line,
                first && timed && open.size() == 1 ? 0 : t,
                frame,
                new Fact.Header(header)));
      }
    }
    if (first && early.containsKey(side)) {
      early.remove(side).accept(stream.events.stream());
    }
    return stream;
  }

  void tick(long line, double t) {
    if (!open.isEmpty()) {
      out.accept(
          Event.of(
              open.values().iterator().next().events.stream(), line, t, frame, new Fact.Tick()));
    }
  }

  /** A server's timeout is one client's, and holds up no other. */
  void stall(long line, double t, Fact.Stalled stall) {
    open.forEach(
        (side, stream) -> {
          if (side == Side.CLIENT || stall.kind() == Stall.Kind.HITCH) {
            out.accept(Event.of(stream.events.stream(), line, t, frame, stall));
          }
        });
  }

  /** It opens no stream, because it must not change the analysis. */
  void incident(long line, double t, Fact.Incident incident) {
    Consumer<TraceStream> pass = stream -> out.accept(Event.of(stream, line, t, frame, incident));
    Open stream = open.get(incident.side());
    if (stream == null) {
      early.put(incident.side(), pass);
    } else {
      pass.accept(stream.events.stream());
    }
  }

  void end(long line, double t) {
    Side only = profile.onlySide();
    if (only != null && !profile.isMixed()) {
      // A side with no ability line is still a side, and its silence needs explaining.
      open(only, line, t);
    }
    for (Side side : List.copyOf(open.keySet())) {
      out.accept(Event.of(open(side, line, t).events.stream(), line, t, frame + 1, new Fact.End()));
    }
  }
}
