package gastrace.cli.history;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One ability system component as one stream saw it over time. */
public final class Actor {
  private final RecordedStream stream;
  private final Map<String, AttributeHistory> attributes = new LinkedHashMap<>();
  private final Map<String, Ints> tags = new LinkedHashMap<>();
  private final Map<String, Ints> cues = new LinkedHashMap<>();
  private final Ints effects = new Ints();

  /** The times at which it went and came back, in turn. */
  private final List<Double> absences = new ArrayList<>();

  @Nullable String id;
  @Nullable String name;
  @Nullable String owner;
  @Nullable String mode;

  Actor(RecordedStream stream, @Nullable String id) {
    this.stream = stream;
    this.id = id;
  }

  void setPresent(boolean present, double time) {
    if (present != (absences.size() % 2 == 0)) {
      absences.add(Events.rounded(time));
    }
  }

  /** False once it was destroyed, or while it was not relevant. */
  public boolean isPresent(double time) {
    return Ints.firstWhere(0, absences.size(), i -> absences.get(i) > time) % 2 == 0;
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
    return name != null ? name : id;
  }

  /**
   * The stream of the client that controls it, or the player's name if the input lacks that stream.
   */
  public @Nullable String client() {
    for (RecordedStream other : stream.session().streams()) {
      if (other.isClient() && other.player().equals(owner)) {
        return other.name();
      }
    }
    return owner;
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
