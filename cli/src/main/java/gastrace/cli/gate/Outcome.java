package gastrace.cli.gate;

import gastrace.parsers.event.Tally;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a report says, apart from each occurrence.
 *
 * @param leftOut a sentence for each file that was not read
 * @param doubt why the input cannot prove the absence of bugs; null if it can
 */
public record Outcome(
    Result result,
    Triage triage,
    List<Tally> inputs,
    List<String> leftOut,
    Verdict verdict,
    @Nullable String doubt,
    int exitCode) {
  /** What a run concludes. */
  public enum Verdict {
    PASS(0),
    FAIL(1),
    INCONCLUSIVE(3);

    private final int exitCode;

    Verdict(int exitCode) {
      this.exitCode = exitCode;
    }

    public int exitCode() {
      return exitCode;
    }

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public FindingGroups findings() {
    return triage.findings();
  }

  /** A sentence for everything that was skipped, assumed or kept apart. */
  public List<String> problems() {
    List<String> all = new ArrayList<>(result.mismatches());
    all.addAll(problems(inputs, leftOut));
    all.addAll(result.notices());
    return all;
  }

  /** The part of that which is known without an analysis. */
  public static List<String> problems(List<Tally> inputs, List<String> leftOut) {
    List<String> all = new ArrayList<>(leftOut);
    for (Tally input : inputs) {
      all.addAll(input.notices());
      describe(all, input, input.malformed(), input.malformedSamples(), "malformed line");
      describe(all, input, input.unrecognised(), input.unrecognisedSamples(), "unrecognised line");
    }
    return all;
  }

  private static void describe(
      List<String> all, Tally input, long count, List<Tally.Problem> samples, String noun) {
    List<Tally.Problem> shown = samples.subList(0, Math.min(3, samples.size()));
    shown.forEach(problem -> all.add(problem + "; the line was skipped"));
    if (count > shown.size()) {
      all.add(input.path() + ": " + Words.count(count, noun) + " in all");
    }
  }
}
