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
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a trace, shared by every command that reads one. */
public final class InputOptions {
  @Parameters(
      paramLabel = "INPUT",
      description =
          "Logs or captures: files, folders, archives or wildcards. Without any, or with -, standard input is read.")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--client",
      paramLabel = "FILE",
      description = "Read this file as a client's, if gastrace guesses wrong.")
  private List<String> clients = new ArrayList<>();

  @Option(
      names = "--server",
      paramLabel = "FILE",
      description = "Read this file as the server's, if gastrace guesses wrong.")
  private List<String> servers = new ArrayList<>();

  @Option(
      names = "--engine",
      paramLabel = "VERSION",
      description = "Assume this engine version, such as 5.5, instead of the input's.")
  private @Nullable String engine;

  @Option(
      names = "--match",
      paramLabel = "MATCH",
      description = "Which match to read: latest, all, or a number that gastrace matches lists.")
  private @Nullable String match;

  MatchChoice match() {
    if (match == null) {
      return new MatchChoice.Unstated();
    } else if (match.equalsIgnoreCase("all")) {
      return new MatchChoice.All();
    } else if (match.equalsIgnoreCase("latest")) {
      return new MatchChoice.Latest();
    } else if (match.matches("[1-9]\\d{0,8}")) {
      return new MatchChoice.Numbered(Integer.parseInt(match));
    }
    throw new UsageException(
        "--match takes latest, all or a match's number, from 1, not \"" + match + "\"");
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
