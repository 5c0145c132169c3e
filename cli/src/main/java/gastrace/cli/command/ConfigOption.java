package gastrace.cli.command;

import gastrace.cli.gate.Config;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names the config, shared by every command that runs the rules. */
public final class ConfigOption {
  private static final String DEFAULT_NAME = "gastrace.json";

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "Severities, exemptions, tolerances, budgets and project rules. The default is gastrace.json, if the working folder has one.")
  private @Nullable Path file;

  /** Give its settings to the analysis, and pass findings through a triage made from it. */
  public Config load() {
    Path found = file != null ? file : Path.of(DEFAULT_NAME);
    return file == null && !Files.exists(found) ? Config.NONE : ConfigFile.read(found);
  }
}
