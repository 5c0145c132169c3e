package gastrace.parsers.input;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The logs and captures that a command line names. They can be read until this is closed. */
public final class Sources implements AutoCloseable {
  private static final Pattern ENTRY_MARK = Pattern.compile("![/\\\\]");

  private final List<Source> list = new ArrayList<>();
  private final Set<String> notices = new CopyOnWriteArraySet<>();
  private final List<Closeable> held = new ArrayList<>();

  Sources() {}

  /** A search whose finds join these. */
  SourceSearch search(InputStream stdin) {
    return new SourceSearch(stdin, list::add, held::add, notices::add);
  }

  /**
   * Finds the sources in files, folders, archives, wildcards and pipes. No arguments, or {@code -},
   * means {@code stdin}, which is read to its end and left open.
   *
   * @throws InputException if an argument is unreadable, past a limit or holds nothing usable
   */
  public static Sources resolve(List<String> arguments, InputStream stdin) {
    Sources sources = new Sources();
    SourceSearch search = sources.search(stdin);
    try {
      (arguments.isEmpty() ? List.of(Source.STDIN) : arguments)
          .stream().distinct().forEachOrdered(search::add);
    } catch (RuntimeException e) {
      sources.close();
      throw e;
    }
    return sources;
  }

  /** The zip file of an argument such as {@code qa.zip!/PC-3/MyGame.log}; any other is itself. */
  public static String fileOf(String argument) {
    Matcher mark = ENTRY_MARK.matcher(argument);
    while (mark.find()) {
      String archive = argument.substring(0, mark.start());
      if (new File(archive).isFile() && !new File(argument).exists()) {
        return archive;
      }
    }
    return argument;
  }

  /** The paths that a wildcard stands for. Anything else, or one that finds none, is itself. */
  public static List<String> expand(String argument) {
    try {
      Collection<Path> found =
          Wildcard.isPattern(argument) ? Wildcard.expand(argument, () -> {}) : List.of();
      return found.isEmpty() ? List.of(argument) : found.stream().map(Path::toString).toList();
    } catch (IOException e) {
      throw InputException.unreadable(argument, e);
    }
  }

  /** Whether a file is a log, a capture or an archive, and so nothing to write over. */
  public static boolean mayHoldTrace(Path file) throws IOException {
    try (InputStream head = Files.newInputStream(file);
        InputStream whole = Files.newInputStream(file)) {
      Content content = Content.of(head);
      return content == Content.TEXT ? Content.isTrace(whole) : content != Content.BINARY;
    }
  }

  /** In the order of the arguments, and by name inside a folder or archive. Never empty. */
  public List<Source> list() {
    return List.copyOf(list);
  }

  /**
   * A sentence for each thing left out. Ask after reading the sources: only then is it known
   * whether a gzip file is cut short.
   */
  public List<String> notices() {
    return List.copyOf(notices);
  }

  /** Closes the archives and deletes the temporary files. */
  @Override
  public void close() {
    for (Closeable resource : held) {
      try {
        resource.close();
      } catch (IOException ignored) {
        // Nothing more is read from it, and the system frees it at exit.
      }
    }
  }
}
