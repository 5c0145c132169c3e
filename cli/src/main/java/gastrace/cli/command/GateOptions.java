package gastrace.cli.command;

import static java.util.Objects.requireNonNull;

import gastrace.cli.gate.Baseline;
import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Gate;
import gastrace.cli.gate.Outcome;
import gastrace.rules.engine.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that decide whether a run passes. */
final class GateOptions {
  @Option(
      names = "--fail-on",
      paramLabel = "LEVEL",
      description = "error (the default), warning, note or never.")
  private Gate.FailOn failOn = Gate.FailOn.ERROR;

  @Option(names = "--strict", description = "Exit 2 if any line is malformed.")
  private boolean strict;

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Do not fail for the findings in this file.")
  private @Nullable Path baseline;

  @Option(
      names = "--write-baseline",
      paramLabel = "FILE",
      description = "Write this run's findings as a baseline, and exit 0.")
  private @Nullable Path newBaseline;

  Gate gate(RuleOptions rules) {
    return rules.gate(
        failOn, strict, baseline == null ? Baseline.EMPTY : BaselineFile.read(baseline), List.of());
  }

  /** The baselines that this run reads or writes. */
  List<String> files() {
    return Stream.of(baseline, newBaseline).filter(Objects::nonNull).map(Path::toString).toList();
  }

  /** Fails if {@code --write-baseline} would destroy something. */
  void protect(List<String> inputs) throws IOException {
    if (newBaseline != null) {
      OutputFile file = new OutputFile("--write-baseline", newBaseline);
      file.refuseToReplace(inputs);
      if (!BaselineFile.mayReplace(newBaseline)) {
        throw file.refusal("it exists, and is not a baseline");
      }
    }
  }

  /** Writes the baseline if one was asked for, and gives the run's exit code. */
  int conclude(Gate gate, Batch batch, Console console) throws IOException {
    if (newBaseline == null) {
      return batch.exitCode();
    }
    String refused = "no baseline was written, because ";
    if (batch.exitCode() == Gate.COULD_NOT_RUN) {
      console.warn(refused + "some of the input could not be read");
      return Gate.COULD_NOT_RUN;
    }
    for (Checked match : batch.matches()) {
      String doubt = requireNonNull(match.outcome()).doubt();
      if (doubt != null) {
        console.warn(refused + "the run is inconclusive: " + match.named(doubt));
        return Outcome.Verdict.INCONCLUSIVE.exitCode();
      }
    }
    Baseline next = gate.baseline().renewed(batch);
    new OutputFile("--write-baseline", newBaseline).write(BaselineFile.text(next));
    console.warn("wrote " + Words.count(next.entries().size(), "finding") + " to " + newBaseline);
    return 0;
  }
}
