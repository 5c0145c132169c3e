package gastrace.cli.compare;

import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One finding in both builds. Only the matches that could have shown it give it chances.
 *
 * @param example its worst occurrence in AFTER, or else in BEFORE
 * @param blindness why AFTER could not have shown it; null if it could
 * @param comparable whether BEFORE had any activation in a match that could have shown it
 */
record FindingPair(
    Finding example,
    Rate before,
    Rate after,
    Difference difference,
    @Nullable String blindness,
    boolean comparable) {

  static FindingPair of(Finding example, Build before, Build after) {
    Identity identity = Identity.of(example);
    String rule = identity.rule();
    List<MatchSample> shownBy =
        Stream.concat(before.matches().stream(), after.matches().stream())
            .filter(match -> match.findings().containsKey(identity))
            .toList();
    List<MatchSample> earlier = seeing(before, shownBy, rule);
    List<MatchSample> later = seeing(after, shownBy, rule);
    if (earlier.isEmpty()) {
      // A partial view of BEFORE still tells a rare old fault from a new one.
      earlier =
          before.matches().stream()
              .filter(match -> match.coverage(rule).state() != Coverage.State.NONE)
              .toList();
    }
    Counts first = counts(earlier, example);
    Counts second = counts(later, example);
    // An ability that only AFTER used may be new, or so rare that BEFORE happened to miss it.
    Difference difference =
        second.total().count() > 0
                && (first.total().chances() == 0 || second.total().chances() == 0)
            ? first.against(second, Build.activations(earlier), Build.activations(later))
            : first.against(second);
    Coverage coverage = after.matches().get(0).coverage(rule);
    return new FindingPair(
        example,
        first.total(),
        second.total(),
        difference,
        !later.isEmpty()
            ? null
            : coverage.isFull() ? "a log shows less than a capture" : coverage.reason(),
        Build.activations(earlier) > 0);
  }

  private static List<MatchSample> seeing(Build build, List<MatchSample> shownBy, String rule) {
    return build.matches().stream()
        .filter(
            match ->
                shownBy.stream()
                    .anyMatch(other -> other == match || match.seesAsWellAs(other, rule)))
        .toList();
  }

  private static Counts counts(List<MatchSample> matches, Finding example) {
    Counts counts = new Counts();
    for (MatchSample match : matches) {
      counts.add(match.occurrences(Identity.of(example)), match.chances(example));
    }
    return counts;
  }

  FindingChange judge(Levels levels) {
    boolean bySubject = MatchSample.trigger(example) != null;
    String ability = Objects.requireNonNullElse(example.ability(), "predicted abilities");
    if (after.count() == 0 && after.chances() == 0) {
      String idle =
          bySubject
              ? example.subject() + " did not occur in predicted play"
              : ability + " ran 0 times";
      return changed(
          Change.NOT_EXERCISED,
          false,
          blindness == null ? idle : "AFTER could not show it: " + blindness);
    } else if (before.count() == 0 && !comparable) {
      return changed(Change.NEW, false, "BEFORE could not show it, so it may be older");
    }
    Levels.Ruling ruling = levels.judge(difference);
    if (ruling.change() == Change.WORSE && before.count() == 0) {
      String idle = bySubject ? example.subject() + " did not occur" : ability + " did not run";
      return changed(Change.NEW, false, before.chances() == 0 ? idle + " before" : "");
    } else if (ruling.change() == Change.BETTER && after.count() == 0) {
      return changed(
          Change.FIXED,
          false,
          example.ability() == null
              ? "it has no ability, so check that what caused it was played"
              : "");
    }
    String doubt = ruling.tooFew() ? "too few samples" : "chance explains it";
    return changed(
        ruling.change(),
        ruling.tooFew(),
        before.count() == 0
            ? "seen only after, but " + doubt
            : after.count() == 0 ? "seen only before, but " + doubt : ruling.tooFew() ? doubt : "");
  }

  private FindingChange changed(Change change, boolean tooFew, String note) {
    return new FindingChange(example, before, after, change, tooFew, note);
  }
}
