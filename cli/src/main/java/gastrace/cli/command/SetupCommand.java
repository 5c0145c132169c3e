package gastrace.cli.command;

import gastrace.cli.report.Switches;
import gastrace.parsers.event.EngineVersion;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints the engine switches that turn on the logging gastrace needs. */
@Command(
    name = "setup",
    description = "Print the engine switches that turn on the logging gastrace needs.")
final class SetupCommand implements Callable<Integer> {
  private final Console console;

  @Option(
      names = "--engine",
      paramLabel = "VERSION",
      description = "Your engine version, such as 5.3. The default is the newest known.")
  private String engine = EngineVersion.NEWEST.text();

  SetupCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    console.print(out -> out.write(new Switches(InputOptions.engineVersion(engine)).guide()));
    return 0;
  }
}
