package gastrace.parsers.input;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds the logs and captures of a game that is running, as they appear. */
public final class SourceWatch implements AutoCloseable {
  /** The engine's name for the last run's log, which is either old or has been read already. */
  private static final Pattern BACKUP = Pattern.compile("-backup[-.]");

  private final List<String> watched;
  private final Sources sources = new Sources();
  private final List<String> named;
  private final Set<Path> taken = new HashSet<>();
  private final List<String> backups = new ArrayList<>();

  /** How much of each file was there when it was last found to be no log. */
  private final Map<String, Long> refused = new TreeMap<>();

  private boolean scanned;
  private int handedOut;

  /** No argument may be a pipe. */
  public SourceWatch(List<String> arguments) {
    watched = arguments.stream().filter(SourceWatch::mayGainFiles).toList();
    named = arguments.stream().filter(argument -> !watched.contains(argument)).toList();
  }

  private static boolean mayGainFiles(String argument) {
    return Wildcard.isPattern(argument) || new File(argument).isDirectory();
  }

  /** Whether more may come. A folder of nothing but archives is not one that a game writes to. */
  public boolean expectsMore() {
    List<Source> found = sources.list();
    return !watched.isEmpty()
        && (found.isEmpty() || found.stream().anyMatch(source -> source.file().isPresent()));
  }

  /** Those that no earlier call gave. */
  public List<Source> fresh() {
    if (!scanned) {
      named.forEach(sources.search(InputStream.nullInputStream())::add);
      sources.list().forEach(source -> source.file().map(SourceWatch::real).ifPresent(taken::add));
    }
    for (String argument : watched) {
      for (String root : Sources.expand(argument)) {
        if (!Wildcard.isPattern(root)) {
          filesUnder(root).forEach((file, size) -> consider(argument, file, size));
        }
      }
    }
    scanned = true;
    List<Source> all = sources.list();
    List<Source> fresh = all.subList(handedOut, all.size());
    handedOut = all.size();
    return fresh;
  }

  private static Path real(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException renamedMeanwhile) {
      return file;
    }
  }

  private static Map<Path, Long> filesUnder(String root) {
    Map<Path, Long> sizes = new TreeMap<>();
    try {
      Files.walkFileTree(
          Path.of(root),
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              sizes.put(file, attributes.isRegularFile() ? attributes.size() : 0);
              if (sizes.size() > Limits.MAX_ENTRIES) {
                throw SourceSearch.tooManyFiles(root);
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
              // It may be between two names. If it stays so, the notice names it.
              sizes.put(file, 0L);
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw InputException.unreadable(root, e);
    }
    return sizes;
  }

  private void consider(String argument, Path file, long size) {
    String path = file.toString();
    Long telling = Math.min(size, Content.SEARCH_BYTES);
    if (telling.equals(refused.get(path)) || taken.contains(real(file))) {
      return;
    } else if (BACKUP.matcher(String.valueOf(file.getFileName())).find()) {
      if (!scanned) {
        backups.add(path);
      }
    } else if (size > 0 && add(argument, file)) {
      taken.add(real(file));
      refused.remove(path);
    } else {
      refused.put(path, telling);
    }
  }

  /** An archive that appears later may be half written, or a copy of what is being read. */
  private boolean add(String argument, Path file) {
    if (scanned) {
      try (InputStream in = Files.newInputStream(file)) {
        if (Content.of(in) != Content.TEXT) {
          return false;
        }
      } catch (IOException lockedOrRenamed) {
        return false;
      }
    }
    return sources.search(InputStream.nullInputStream()).addFound(argument, file);
  }

  /** A sentence for each thing left out so far. */
  public List<String> notices() {
    List<String> all = new ArrayList<>(sources.notices());
    if (!backups.isEmpty()) {
      all.add(
          "Left out "
              + SourceSearch.listed(backups)
              + ": a backup is from an earlier run. Name it to have it read.");
    }
    if (!refused.isEmpty()) {
      all.add(
          "Left out "
              + SourceSearch.listed(List.copyOf(refused.keySet()))
              + ": no engine log or capture to follow was found there.");
    }
    if (handedOut == 0 && !watched.isEmpty()) {
      all.add("No engine log or capture appeared in " + SourceSearch.listed(watched) + ".");
    }
    return all;
  }

  @Override
  public void close() {
    sources.close();
  }
}
