package gastrace.cli.command;

import gastrace.cli.gate.Baseline;
import gastrace.cli.gate.Config;
import gastrace.cli.gate.Gate;
import java.util.Set;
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

  Gate gate(Set<String> required) {
    return new Gate(failOn, required, strict, Config.NONE, Baseline.EMPTY);
  }
}
