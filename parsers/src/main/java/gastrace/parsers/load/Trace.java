package gastrace.parsers.load;

import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.Tally;
import gastrace.parsers.input.LineReader;
import gastrace.parsers.input.LineShape;
import gastrace.parsers.input.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** All the inputs of one run, as lanes. */
public final class Trace implements AutoCloseable {
  /** Thrown by a pass that has learned something which it needed from its start. */
  public static final class ReadAgain extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ReadAgain() {
      super(null, null, false, false);
    }
  }

  private final List<Source> sources;
  private final Overrides overrides;
  private final Map<String, List<Lane>> lanes = new TreeMap<>();
  private final List<SortedSource> copies = new ArrayList<>();

  public Trace(List<Source> sources, Overrides overrides) {
    this.sources = sources;
    this.overrides = overrides;
  }

  /**
   * Runs a pass over the lanes. Most files hold one process and are read in place; when one turns
   * out to hold more, it is sorted and the pass starts again, so a pass must keep its results to
   * itself.
   */
  public <T> T read(Function<List<Lane>, T> pass) {
    for (Source source : sources) {
      if (!lanes.containsKey(source.path())) {
        lanes.put(source.path(), guess(source));
      }
    }
    while (true) {
      try {
        for (int i = 0; i < sources.size(); i++) {
          for (Lane lane : lanes.getOrDefault(sources.get(i).path(), List.of())) {
            lane.input = i;
          }
        }
        List<Lane> all = new ArrayList<>();
        lanes.values().forEach(all::addAll);
        all.forEach(lane -> lane.context = overrides.context());
        return pass.apply(all);
      } catch (ReadAgain again) {
        // What the pass learned is on its lanes.
      } catch (DecodeOptions.SeveralProcesses several) {
        for (Source source : sources) {
          if (source.path().equals(several.path())) {
            lanes.put(source.path(), sort(source, false));
          }
        }
      }
    }
  }

  private List<Lane> guess(Source source) {
    boolean capture = false;
    boolean document = false;
    try (LineReader reader = new LineReader(source.open(), source.path())) {
      while (reader.next()) {
        if (!LineShape.isBlank(reader.bytes(), reader.start(), reader.end())) {
          capture = LineShape.isEventLine(reader.bytes(), reader.start(), reader.end());
          document = LineShape.opensDocument(reader.bytes(), reader.start(), reader.end());
          break;
        }
      }
    }
    return document ? sort(source, true) : List.of(Lane.direct(source, options(source), capture));
  }

  private List<Lane> sort(Source source, boolean document) {
    SortedSource sorted = new SortedSource(source.path());
    copies.add(sorted);
    return sorted.sort(source, options(source), document);
  }

  private DecodeOptions options(Source source) {
    return overrides.options(source, sources.indexOf(source) + 1);
  }

  /**
   * One for each source, in the order given. Complete once a pass has read every lane to its end.
   */
  public List<Tally> tallies() {
    return tallies(lanes.values().stream().flatMap(List::stream).toList());
  }

  /** The same for some of the lanes, without the sources that have other lanes only. */
  public List<Tally> tallies(List<Lane> wanted) {
    Set<Lane> read = new HashSet<>(wanted);
    List<Tally> tallies = new ArrayList<>();
    for (Source source : sources) {
      List<Lane> parts = lanes.getOrDefault(source.path(), List.of());
      List<Tally> counts = parts.stream().filter(read::contains).map(Lane::tally).toList();
      if (parts.isEmpty() || !counts.isEmpty()) {
        tallies.add(Tally.sum(source.path(), counts));
      }
    }
    return tallies;
  }

  @Override
  public void close() {
    copies.forEach(SortedSource::close);
  }
}
