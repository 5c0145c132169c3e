package gastrace.cli.command;

import gastrace.parsers.align.Plan;
import gastrace.parsers.input.InputException;
import gastrace.parsers.input.Source;
import gastrace.parsers.input.Sources;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Which folders and archives the arguments of {@code --each} stand for. */
final class MatchNames {
  private static final byte[] ZIP = {'P', 'K'};

  private MatchNames() {}

  /** Each argument is a match, except for a lone folder that holds several. */
  static List<String> of(List<String> arguments, Consumer<String> notices) {
    if (arguments.isEmpty() || arguments.contains(Source.STDIN)) {
      throw new UsageException(
          "--each takes a folder or archive for each match, not standard input");
    }
    List<String> names =
        arguments.stream().flatMap(each -> Sources.expand(each).stream()).distinct().toList();
    if (names.size() > 1 || !new File(names.get(0)).isDirectory()) {
      return names;
    }
    try (Stream<Path> children = Files.list(Path.of(names.get(0)))) {
      List<String> inner = new ArrayList<>();
      List<String> unrelated = new ArrayList<>();
      for (Path child : children.sorted().toList()) {
        if (Files.isDirectory(child) || isZip(child)) {
          inner.add(child.toString());
        } else if (Files.isRegularFile(child) && Sources.mayHoldTrace(child)) {
          return names;
        } else {
          unrelated.add(child.toString());
        }
      }
      // One match may be sorted into a folder for each machine, but it has only one server.
      if (inner.stream().filter(MatchNames::hasServer).limit(2).count() < 2) {
        return names;
      }
      unrelated.forEach(file -> notices.accept("Left out " + file + ", which is not a match."));
      return inner;
    } catch (IOException e) {
      throw InputException.unreadable(names.get(0), e);
    }
  }

  private static boolean isZip(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(ZIP.length), ZIP);
    }
  }

  private static boolean hasServer(String name) {
    try (Sources sources = Sources.resolve(List.of(name), InputStream.nullInputStream());
        Trace trace = new Trace(sources.list(), Overrides.NONE)) {
      return trace.read(Plan::of).matches().stream()
          .anyMatch(members -> members.get(0).summary().hasServer());
    } catch (InputException reportedWhenChecked) {
      return false;
    }
  }
}
