package gastrace.cli.project;

import gastrace.cli.history.EventKind;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Sides;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule that is covered if the input would show the events that its patterns select. */
abstract class PatternRule implements Rule {
  private final RuleInfo info;
  private final List<EventPattern> patterns;
  private final Set<EventPattern> seen = new HashSet<>();
  private final Set<EventPattern> missedInPlay = new HashSet<>();
  private @Nullable Match match;

  PatternRule(RuleInfo info, List<EventPattern> patterns) {
    this.info = info;
    this.patterns = patterns;
  }

  @Override
  public RuleInfo info() {
    return info;
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    Match next = model.match();
    match = next;
    next.onEnd(
        () -> {
          for (EventPattern pattern : patterns) {
            if (streams(next)
                    .anyMatch(
                        stream ->
                            pattern.looksAt(stream) && kinds(pattern, stream).findAny().isPresent())
                && hasNamedClient(pattern, next)) {
              seen.add(pattern);
            } else if (next.totals().total() > 0) {
              missedInPlay.add(pattern);
            }
          }
        });
  }

  /** A server alone names its players in its own way. */
  private static boolean hasNamedClient(EventPattern pattern, Match match) {
    return match.clients().isEmpty()
        || pattern.admits("client", null)
        || match.clients().stream().anyMatch(client -> pattern.admits("client", client.trace()));
  }

  static Stream<StreamState> streams(Match match) {
    return Stream.concat(Stream.ofNullable(match.server()), match.clients().stream());
  }

  /** For the streams of the latest match. It is full or none. */
  @Override
  public Coverage coverage(Sides sides) {
    Coverage coverage = Coverage.FULL;
    for (StreamState stream : Arrays.asList(sides.client(), sides.server())) {
      for (EventPattern pattern : patterns) {
        if (stream != null && pattern.looksAt(stream) && !isIdle(stream)) {
          coverage = coverage.and(of(pattern, stream, sides));
        }
      }
    }
    return coverage;
  }

  /** A return to the menu starts a session in which a log cannot prove its switches. */
  private boolean isIdle(StreamState stream) {
    return match != null
        && match.totals().total() == 0
        && stream.fromLog()
        && stream.header().session() > 1;
  }

  private Coverage of(EventPattern pattern, StreamState stream, Sides sides) {
    String lack = lack(pattern, stream, Objects.requireNonNull(match));
    Coverage coverage = lack == null ? Coverage.FULL : Coverage.none(lack);
    for (EventCategory category : categories(pattern, stream)) {
      coverage =
          coverage.and(
              (stream.isClient() ? sides.clientRecords(category) : sides.serverRecords(category))
                  .orNone());
    }
    return coverage;
  }

  /** After the last match: none if the input lacks the streams that a pattern is about. */
  @Override
  public Coverage coverageOfInput() {
    for (EventPattern pattern : patterns) {
      if (!seen.contains(pattern) || missedInPlay.contains(pattern)) {
        boolean named =
            pattern.uses("stream") || pattern.uses("client") || pattern.sides().size() > 1;
        return Coverage.none(
            (seen.contains(pattern) ? "one of the matches" : "the input")
                + " has no "
                + (named ? "stream" : pattern.sides().iterator().next().label())
                + " for \""
                + pattern.text()
                + "\"");
      }
    }
    return Coverage.FULL;
  }

  /** What the absence of a pattern's events from a stream is worth between two times. */
  static Completeness silence(
      EventPattern pattern, StreamState stream, Match match, double from, double to) {
    if (lack(pattern, stream, match) != null || to > stream.endedAt()) {
      return Completeness.MISSING;
    }
    Completeness all = Completeness.COMPLETE;
    for (EventCategory category : categories(pattern, stream)) {
      all =
          all.worse(
              stream.records(category)
                  ? stream.completeness(category, from, to)
                  : Completeness.MISSING);
    }
    return all;
  }

  private static List<EventCategory> categories(EventPattern pattern, StreamState stream) {
    return kinds(pattern, stream)
        .flatMap(kind -> Stream.ofNullable(kind.categoryOn(stream)))
        .distinct()
        .toList();
  }

  /** A dedicated server plays no cues. */
  private static Stream<EventKind> kinds(EventPattern pattern, StreamState stream) {
    boolean playsCues =
        stream.isClient() || stream.header().listen() || pattern.sides().size() == 1;
    return pattern.kinds().stream()
        .filter(kind -> kind.occursOn(stream.trace().side()))
        .filter(kind -> kind != EventKind.CUE_PLAYED || playsCues);
  }

  /** Why the stream's format cannot show a pattern; null if it can. */
  private static @Nullable String lack(EventPattern pattern, StreamState stream, Match match) {
    for (EventKind kind : kinds(pattern, stream).toList()) {
      Optional<Capability> missing =
          Stream.concat(
                  Stream.ofNullable(kind.capability()),
                  pattern
                      .columns()
                      .flatMap(column -> Stream.ofNullable(need(column, kind, stream))))
              .filter(capability -> !stream.shows(capability))
              .findFirst();
      if (missing.isPresent()) {
        return missing.get().whyNot()
            + (pattern.uses("ev") ? "" : ", or name the kinds of event with ev=");
      } else if ((kind == EventKind.CUE_PLAYED || kind == EventKind.EFFECT_BLOCKED)
          && Stream.of("side", "stream", "client").anyMatch(pattern::uses)
          && match.clients().stream().anyMatch(client -> client.sharesLogWith(match.server()))) {
        return "one editor log does not say which world played a cue or refused an effect; run each side in its own process";
      }
    }
    return pattern.uses("time") && !stream.isTimed() ? stream.name() + " has no times" : null;
  }

  /** What a stream needs to fill a column in every event of a kind. */
  private static @Nullable Capability need(String column, EventKind kind, StreamState stream) {
    return switch (column) {
      case "actor", "actor_id" ->
          kind.isAboutKey() || kind == EventKind.CUE_PLAYED ? null : Capability.TARGETS;
      case "client" -> kind.isAboutKey() || stream.isClient() ? null : Capability.TARGETS;
      case "source" -> Capability.TARGETS;
      case "base" -> Capability.BASE_VALUES;
      case "mods", "period", "executions", "scaleswithstacks" -> Capability.MAGNITUDES;
      case "duration", "stacks" ->
          kind == EventKind.EFFECT_APPLIED ? Capability.EFFECT_DETAILS : null;
      case "tags", "ownedtags" -> Capability.TAGS_AND_EVENTS;
      case "cues", "params" -> Capability.EFFECT_DETAILS;
      default -> null;
    };
  }
}
