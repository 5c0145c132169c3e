package gastrace.parsers.input;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Expands {@code *}, {@code ?} and {@code **} as a shell would, since those of Windows do not. The
 * pattern stays text throughout: Windows refuses to make a Path of it.
 */
final class Wildcard {
  private static final boolean WINDOWS = File.separatorChar == '\\';
  private static final Pattern SEPARATOR = Pattern.compile(WINDOWS ? "[/\\\\]+" : "/+");
  private static final String LONG_PATH_PREFIX = "\\\\?\\";

  private Wildcard() {}

  static boolean isPattern(String argument) {
    return firstWildcard(argument) >= 0 && (WINDOWS || !new File(argument).exists());
  }

  private static int firstWildcard(String text) {
    int from = text.startsWith(LONG_PATH_PREFIX) ? LONG_PATH_PREFIX.length() : 0;
    for (int i = from; i < text.length(); i++) {
      if (text.charAt(i) == '*' || text.charAt(i) == '?') {
        return i;
      }
    }
    return -1;
  }

  /** The files and folders that match, sorted. {@code onEntry} runs for each one looked at. */
  static Collection<Path> expand(String pattern, Runnable onEntry) throws IOException {
    int split = firstWildcard(pattern);
    while (split > 0 && (WINDOWS ? "/\\:" : "/").indexOf(pattern.charAt(split - 1)) < 0) {
      split--;
    }
    Collection<Path> found = List.of(Path.of(pattern.substring(0, split)));
    for (String part : SEPARATOR.splitAsStream(pattern.substring(split)).toList()) {
      SortedSet<Path> next = new TreeSet<>();
      for (Path folder : found) {
        if (Files.isDirectory(folder)) {
          collect(folder, part, next, onEntry);
        }
      }
      found = next;
    }
    return found;
  }

  private static void collect(Path folder, String part, Collection<Path> found, Runnable onEntry)
      throws IOException {
    if (firstWildcard(part) < 0) {
      if (Files.exists(folder.resolve(part))) {
        found.add(folder.resolve(part));
      }
      return;
    }
    boolean anyDepth = part.equals("**");
    if (anyDepth) {
      found.add(folder);
    }
    for (Path child : children(folder)) {
      onEntry.run();
      String name = String.valueOf(child.getFileName());
      if (name.startsWith(".") && !part.startsWith(".")) {
        continue;
      }
      if (!anyDepth && new NamePattern(part).matches(name, WINDOWS)) {
        found.add(child);
      } else if (anyDepth && Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
        collect(child, part, found, onEntry);
      }
    }
  }

  static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.sorted().toList();
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
