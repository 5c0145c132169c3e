package gastrace.cli.history;

import gastrace.parsers.event.Capability;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One ability system component as one stream saw it over time. */
public final class Actor {
  private final RecordedStream stream;
  private final Map<String, AttributeHistory> attributes = new LinkedHashMap<>();
  private final Map<String, Ints> tags = new LinkedHashMap<>();
  private final Map<String, Ints> cues = new LinkedHashMap<>();
  private final Ints effects = new Ints();

  /** By the event that declared each. An actor that becomes relevant again gets a new name. */
  final NavigableMap<Integer, String> names = new TreeMap<>();

  final NavigableMap<Integer, String> owners = new TreeMap<>();

  /** The events at which it went and came back, in turn. */
  private final Ints absences = new Ints();

  private final Events events;

  @Nullable String id;

  @Nullable String mode;
  boolean own;

  Actor(Events events, RecordedStream stream, @Nullable String id) {
    this.events = events;
    this.stream = stream;
    this.id = id;
  }

  void setPresent(boolean present, int event) {
    if (present != (absences.size() % 2 == 0)) {
      absences.add(event);
    }
  }

  /** False once it was destroyed, or while it was not relevant. */
  public boolean isPresent(double time) {
    return Ints.firstWhere(0, absences.size(), i -> events.time(absences.get(i)) > time) % 2 == 0;
  }

  /** The events at which it went. */
  public IntStream departures() {
    return IntStream.range(0, absences.size()).filter(i -> i % 2 == 0).map(absences::get);
  }

  /** Whether its stream is that of a client which has controlled it. */
  public boolean isOwn() {
    return own;
  }

  public RecordedStream stream() {
    return stream;
  }

  /**
   * The same in every stream of a capture. Null for the one that stands for all that a log does not
   * name.
   */
  public @Nullable String id() {
    return id;
  }

  public @Nullable String label() {
    return labelAt(Integer.MAX_VALUE);
  }

  @Nullable String labelAt(int event) {
    return names.isEmpty() ? id : at(names, event);
  }

  /** The first that was declared also holds before that. */
  private static @Nullable String at(NavigableMap<Integer, String> declared, int event) {
    Map.Entry<Integer, String> since = declared.floorEntry(event);
    return since != null
        ? since.getValue()
        : declared.isEmpty() ? null : declared.firstEntry().getValue();
  }

  /**
   * The stream of the client that controls it, or the player's name if the input lacks that stream.
   */
  public @Nullable String client() {
    return clientAt(Integer.MAX_VALUE);
  }

  @Nullable String clientAt(int event) {
    String owner = at(owners, event);
    for (RecordedStream other : stream.session().streams()) {
      if (other.isClient() && other.player().equals(owner)) {
        return other.name();
      }
    }
    return owner;
  }

  /** The same or, since a log names no owners, the client of an event that changed it. */
  public @Nullable String client(Entry change) {
    return stream.shows(Capability.SHARED_ACTOR_IDS) || client() != null
        ? client()
        : change.client();
  }

  /** The replication mode. */
  public @Nullable String mode() {
    return mode;
  }

  public Map<String, AttributeHistory> attributes() {
    return attributes;
  }

  /** The events that set each tag's count. */
  public Map<String, Ints> tags() {
    return tags;
  }

  /** The events that played or sent each cue. */
  public Map<String, Ints> cues() {
    return cues;
  }

  /** The events that applied an effect with a handle to it. */
  public Ints effects() {
    return effects;
  }
}
