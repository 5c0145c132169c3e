package gastrace.cli.command;

import gastrace.parsers.align.MatchChoice;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.Side;
import gastrace.parsers.input.Sources;
import gastrace.parsers.load.Overrides;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a trace, shared by every command that reads one. */
public final class InputOptions {
  @Parameters(
      paramLabel = "INPUT",
      description =
          "Logs or captures: files, folders, archives or wildcards. None, or -, means standard input.")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--client",
      paramLabel = "FILE",
      description = "An input that is a client's, whatever it looks like.")
  private List<String> clients = new ArrayList<>();

  @Option(
      names = "--server",
      paramLabel = "FILE",
      description = "An input that is a server's, whatever it looks like.")
  private List<String> servers = new ArrayList<>();

  @Option(
      names = "--engine",
      paramLabel = "VERSION",
      description = "The engine version, such as 5.5, whatever the input says.")
  private @Nullable String engine;

  @Mixin private final MatchOption match = new MatchOption();

  MatchChoice match() {
    return match.choice();
  }

  /** Every argument that names an input. Empty means standard input. */
  public List<String> arguments() {
    Set<String> all = new LinkedHashSet<>(servers);
    all.addAll(clients);
    all.addAll(inputs);
    return List.copyOf(all);
  }

  public Overrides overrides() {
    Map<String, Side> sides = new HashMap<>();
    servers.forEach(server -> sides.put(server, Side.SERVER));
    for (String client : clients) {
      if (sides.put(client, Side.CLIENT) == Side.SERVER) {
        throw new UsageException(client + " is given with both --client and --server");
      }
    }
    return new Overrides(sides, engine == null ? null : engineVersion(engine));
  }

  /** The caller closes them. */
  public Sources sources(Console console) {
    return Sources.resolve(arguments(), console.in());
  }

  static EngineVersion engineVersion(String text) {
    EngineVersion version = EngineVersion.parse(text);
    if (version == null) {
      throw new UsageException("--engine takes a version such as 5.5, not \"" + text + "\"");
    }
    return version;
  }
}
