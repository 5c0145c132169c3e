package gastrace.cli.accuracy;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.cli.command.Console;
import gastrace.cli.command.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes what the build on the class path says about many traces, so that two builds can be
 * compared with {@code diff}. It uses the command line alone, and so runs against any release.
 */
public final class Snapshot {
  private static final Pattern COVERAGE = Pattern.compile("\"([a-z-]+)\":\\{\"state\"[^}]*}");
  private static final Pattern SUMMARY =
      Pattern.compile("\"keys\":\\{[^}]*}|\"notices\":\\[.*?\"]|\"remark\":\"[^\"]+\"");
  private static final Pattern TRACE = Pattern.compile(".*\\.(log|jsonl)");

  private Snapshot() {}

  /** Takes the folder to write, then folders to search. Each folder of traces is one match. */
  public static void main(String[] arguments) throws IOException {
    Path out = Files.createDirectories(Path.of(arguments[0]));
    Path slow = Files.writeString(out.resolve("margin.json"), "{\"settleMargin\":4}");
    int count = 0;
    for (String root : List.of(arguments).subList(1, arguments.length)) {
      for (Path match : matchesIn(Path.of(root))) {
        String name = Path.of(root).getParent().relativize(match).toString().replace('/', '+');
        String input = match.toString();
        String report = run("check", input, "--select", "all", "--format", "json");
        List<String> lines = new ArrayList<>(findings(input, "all"));
        lines.add(report.substring(0, report.indexOf('\n')));
        Stream.concat(COVERAGE.matcher(report).results(), SUMMARY.matcher(report).results())
            .map(MatchResult::group)
            .sorted()
            .forEach(lines::add);
        Files.write(out.resolve(name + ".check"), lines);

        // The other runs take turns, which keeps the whole short.
        List<String> rules = COVERAGE.matcher(report).results().map(each -> each.group(1)).toList();
        if (!rules.isEmpty()) {
          Files.write(
              out.resolve(name + ".alone"), findings(input, rules.get(count % rules.size())));
        }
        if (count % 4 == 0) {
          Files.write(
              out.resolve(name + ".margin"), findings(input, "all", "--config", slow.toString()));
        } else if (count % 14 == 1 && Boolean.getBoolean("history")) {
          run("query", input, "-c", "export " + out.resolve(name + ".export"));
          Files.writeString(
              out.resolve(name + ".html"),
              run("check", input, "--format", "html").replace("],", "],\n"));
        }
        count++;
      }
    }
  }

  private static Set<Path> matchesIn(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(file -> TRACE.matcher(file.toString()).matches())
          .map(Path::getParent)
          .collect(Collectors.toCollection(TreeSet::new));
    }
  }

  /** Sorted, since findings that are decided at one moment may come in any order. */
  private static List<String> findings(String input, String rules, String... options) {
    List<String> line = new ArrayList<>(List.of("check", input, "--select", rules));
    line.addAll(List.of("--format", "jsonl"));
    line.addAll(List.of(options));
    return run(line.toArray(String[]::new)).lines().sorted().toList();
  }

  private static String run(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exit =
        Main.run(new Console(InputStream.nullInputStream(), out, err, false, Map.of()), arguments);
    return "exit " + exit + (exit == 2 ? " " + err.toString(UTF_8) : "\n") + out.toString(UTF_8);
  }
}
