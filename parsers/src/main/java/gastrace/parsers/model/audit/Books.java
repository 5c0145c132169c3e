package gastrace.parsers.model.audit;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Damage;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the audit has counted of one stream. */
final class Books {
  final StreamState stream;
  final Sequence sequence = new Sequence();
  final Names names = new Names();
  final Set<String> predictedEffects = new LinkedHashSet<>();

  private final Balance[] balances = new Balance[Line.values().length];

  /** A client's newest key, and before it has one, the newest that the server shows of it. */
  int newestKey;

  int keyBeforeStart;

  /** The latest step that resolved one of a client's keys. */
  @Nullable Step resolution;

  final Set<String> predictedCues = new LinkedHashSet<>();
  boolean sendsCues;

  /** On a server, a cue of no effect that a client both predicted and seemed to receive. */
  @Nullable String unsentCue;

  boolean startsLate;
  boolean endsEarly;

  Books(StreamState stream) {
    this.stream = stream;
    Arrays.setAll(balances, unused -> new Balance());
  }

  @SuppressWarnings("EnumOrdinal") // An EnumMap would cost every step one more cache miss.
  Balance of(Line line) {
    return balances[line.ordinal()];
  }

  /** {@code server} is a client's server, if the match has one. */
  List<Damage> damage(@Nullable Books server) {
    List<Damage> found = new ArrayList<>();
    sequence.judge(stream, found);
    if (hasRewordedLines()) {
      found.add(
          Damage.incomplete(
              stream.name() + " has lines about keys or effects that could not be read"));
    }
    for (Line line : Line.values()) {
      Balance balance = of(line);
      if (balance.isShort() && stream.header().records().contains(line.category)) {
        found.add(balance.damage(line.category, whyMissing(line, balance.stretch())));
      }
    }
    if (server != null) {
      names.judge(stream, server.names, server.stream, found);
    }
    if (unsentCue != null
        && !sendsCues
        && !names.cues.has(unsentCue)
        && stream.header().records().contains(EventCategory.CUES)) {
      found.add(
          Damage.incomplete(
              EnumSet.of(EventCategory.CUES),
              stream.name()
                  + " shows no sent cues, although a client seems to have received "
                  + unsentCue
                  + "; the code that recorded it left those events out, or they were filtered out"));
    }
    String other = stream.isClient() ? "the server shows" : "a client got answers to";
    if (startsLate) {
      found.add(
          Damage.incomplete(
              stream.name()
                  + " lacks the first activations that "
                  + other
                  + ", so its start was cut off or not recorded"));
    }
    if (endsEarly) {
      found.add(
          Damage.incomplete(
              stream.name() + " ends before activations that " + other + ", so it was cut short"));
    }
    return found;
  }

  /** One such line is a torn write, unless the engine is new enough to have changed its wording. */
  private boolean hasRewordedLines() {
    EngineVersion version = stream.profile().version();
    return stream.unreadableLines()
        > (EngineVersion.NEWEST.atLeast(version.major(), version.minor()) ? 1 : 0);
  }

  private String whyMissing(Line line, @Nullable String stretch) {
    String cause;
    if (stream.shows(Capability.UNLISTED_EVENTS)) {
      cause =
          "the code that recorded it left those events out or misnamed them, or they were filtered out";
    } else if (stretch == null) {
      cause = "the log was probably filtered, or its engine words those lines differently";
    } else {
      cause = "the verbosity was probably changed during the match, or lines were cut out";
    }
    return stream.name()
        + " shows no "
        + line.plural
        + (stretch == null ? "" : stretch)
        + ", although "
        + line.witness
        + "; "
        + cause;
  }
}
