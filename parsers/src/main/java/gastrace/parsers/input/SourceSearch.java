package gastrace.parsers.input;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/** Walks arguments down through folders and archives to the logs and captures in them. */
final class SourceSearch {
  private static final int NAMES_IN_NOTICE = 3;
  private static final String OTHER_ARCHIVE = "only zip and gzip archives can be read";

  /**
   * Something that may be or hold a source.
   *
   * @param file where exactly these bytes are on disk, if they are
   * @param named whether the user asked for this very file, and not for what it is in
   * @param depth how many archives are around it
   */
  private record Candidate(
      String path,
      Source.Bytes bytes,
      @Nullable Path file,
      boolean named,
      int depth,
      Expansion expansion) {

    Candidate inner(String innerPath, Source.Bytes innerBytes, boolean innerNamed) {
      if (depth == Limits.MAX_ARCHIVE_DEPTH) {
        throw new InputException(
            path, "archives are nested deeper than the limit of " + Limits.MAX_ARCHIVE_DEPTH);
      }
      return new Candidate(
          innerPath, expansion.count(innerBytes), null, innerNamed, depth + 1, expansion);
    }
  }

  private final InputStream stdin;
  private final Consumer<Source> found;
  private final Consumer<Closeable> toClose;
  private final Consumer<String> notices;
  private final Set<Object> usedFiles = new HashSet<>();
  private final Set<Object> visitedFolders = new HashSet<>();
  private final Map<String, String> arguments = new HashMap<>();
  private final List<String> unrelated = new ArrayList<>();
  private final List<String> unopened = new ArrayList<>();
  private String argument = "";
  private int entries;

  /** The entry of an archive that the argument names, if it names one. */
  private @Nullable String wanted;

  private boolean foundWanted;

  SourceSearch(
      InputStream stdin,
      Consumer<Source> found,
      Consumer<Closeable> toClose,
      Consumer<String> notices) {
    this.stdin = stdin;
    this.found = found;
    this.toClose = toClose;
    this.notices = notices;
  }

  void add(String next) {
    argument = next;
    wanted = null;
    unrelated.clear();
    unopened.clear();
    visitedFolders.clear();
    if (argument.isEmpty()) {
      throw new InputException("\"\"", "an empty argument names no file");
    }
    try {
      if (!addArgument()) {
        throw new InputException(argument, "holds no engine log or capture" + whatItHolds());
      }
    } catch (IOException e) {
      throw InputException.unreadable(argument, e);
    } catch (InvalidPathException e) {
      throw new InputException(argument, "not a valid path: " + e.getReason(), e);
    }
    if (unrelated.size() == 1) {
      notices.accept("Left out " + unrelated.get(0) + ", which is not an engine log or a capture.");
    } else if (!unrelated.isEmpty()) {
      notices.accept("Left out " + listed(unrelated) + ", which are not engine logs or captures.");
    }
    if (!unopened.isEmpty()) {
      notices.accept("Left out " + listed(unopened) + ": " + OTHER_ARCHIVE + ".");
    }
  }

  private String whatItHolds() {
    if (!unopened.isEmpty()) {
      return "; unpack " + listed(unopened) + ", as " + OTHER_ARCHIVE;
    }
    return unrelated.isEmpty() ? "" : ", only " + listed(unrelated);
  }

  static String listed(List<String> paths) {
    int shown = Math.min(paths.size(), NAMES_IN_NOTICE);
    String names = String.join(", ", paths.subList(0, shown));
    return shown == paths.size() ? names : names + " and " + (paths.size() - shown) + " more";
  }

  // Each of these says whether it led to a source, even one that was found before.

  /** For one file of a folder that the caller walks. */
  boolean addFound(String folder, Path file) {
    argument = folder;
    return addPath(file.toString(), file, false);
  }

  private boolean addArgument() throws IOException {
    if (argument.equals(Source.STDIN)) {
      return addPipe(argument, stdin);
    } else if (namesEntry()) {
      return addEntry();
    } else if (!Wildcard.isPattern(argument)) {
      return addPath(argument, Path.of(argument), true);
    }
    Collection<Path> matches = Wildcard.expand(argument, () -> countEntries(1));
    if (matches.isEmpty()) {
      throw new InputException(argument, "no file matches this pattern");
    }
    return addPaths(matches, true);
  }

  private boolean namesEntry() {
    return !Sources.fileOf(argument).equals(argument);
  }

  /** For a file or folder inside a zip, named as reports name it. */
  private boolean addEntry() throws IOException {
    String archive = Sources.fileOf(argument);
    Path file = Path.of(archive);
    wanted =
        archive + argument.substring(archive.length()).replace('\\', '/').replaceFirst("/$", "");
    foundWanted = false;
    boolean usable =
        addContent(
            new Candidate(
                archive,
                () -> Files.newInputStream(file),
                file,
                true,
                0,
                new Expansion(Files.size(file))));
    if (!foundWanted) {
      throw new InputException(argument, "no such file or folder in " + archive);
    }
    return usable;
  }

  /** Whether an entry is what the argument names, lies in it, or is an archive around it. */
  private boolean leadsToWanted(String path) {
    if (wanted == null) {
      return true;
    }
    boolean within =
        path.equals(wanted) || path.startsWith(wanted + "/") || path.startsWith(wanted + "!/");
    foundWanted |= within;
    return within || wanted.startsWith(path + "!/");
  }

  private boolean addPaths(Collection<Path> files, boolean named) {
    boolean usable = false;
    for (Path file : files) {
      usable |= addPath(file.toString(), file, named);
    }
    return usable;
  }

  private boolean addPath(String path, Path file, boolean named) {
    countEntries(1);
    try {
      if (!named && Files.isSymbolicLink(file) && !Files.exists(file)) {
        notices.accept("Left out " + path + ", which is a broken link.");
        return false;
      }
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      Object identity = attributes.fileKey() != null ? attributes.fileKey() : file.toRealPath();
      if (attributes.isDirectory()) {
        return visitedFolders.add(identity) && addPaths(Wildcard.children(file), false);
      } else if (usedFiles.contains(identity)) {
        return true;
      }
      boolean usable;
      // Opening /dev/fd/N again need not start again, even where it stands for a regular file.
      if (attributes.isRegularFile()
          && !file.startsWith("/dev/fd")
          && !file.startsWith("/dev/stdin")) {
        Expansion expansion = new Expansion(attributes.size());
        usable =
            addContent(
                new Candidate(path, () -> Files.newInputStream(file), file, named, 0, expansion));
      } else if (named) {
        try (InputStream pipe = new FileInputStream(file.toFile())) {
          usable = addPipe(path, pipe);
        }
      } else {
        usable = leaveOut(path);
      }
      if (usable) {
        usedFiles.add(identity);
      }
      return usable;
    } catch (IOException e) {
      throw InputException.unreadable(path, e);
    }
  }

  private boolean addPipe(String path, InputStream pipe) throws IOException {
    // The buffer keeps a FileInputStream from seeking in a pipe, as its readNBytes would.
    InputStream in = new BufferedInputStream(pipe);
    in.mark(Limits.MAX_LEADING_NULS + Content.HEAD_BYTES);
    if (Content.of(in) == Content.BINARY) {
      throw new InputException(path, Content.BINARY_PROBLEM);
    }
    in.reset();
    Spool copy = new Spool();
    toClose.accept(copy);
    // The size of a pipe is not known beforehand, so only the absolute limit applies to it.
    long size = new Expansion(Long.MAX_VALUE).count(() -> in).open().transferTo(copy);
    return addContent(new Candidate(path, copy::read, null, true, 0, new Expansion(size)));
  }

  private boolean addContent(Candidate candidate) {
    try {
      Content content;
      try (InputStream in = candidate.bytes().open()) {
        content = Content.of(in);
      }
      return switch (content) {
        case GZIP -> addGzip(candidate);
        case ZIP -> addZip(candidate);
        case TEXT -> addText(candidate);
        case BINARY -> {
          refuseIfNamed(candidate, Content.BINARY_PROBLEM);
          yield leaveOut(candidate.path());
        }
        case OTHER_ARCHIVE -> {
          refuseIfNamed(candidate, OTHER_ARCHIVE + "; unpack this one first");
          unopened.add(candidate.path());
          yield false;
        }
      };
    } catch (IOException e) {
      throw InputException.unreadable(candidate.path(), e);
    }
  }

  private boolean addText(Candidate text) throws IOException {
    if (!text.named()) {
      try (InputStream in = text.bytes().open()) {
        if (!Content.isTrace(in)) {
          return leaveOut(text.path());
        }
      }
    }
    // An entry may be named beside its archive. Two entries of one archive may share a name.
    if (arguments.computeIfAbsent(text.path(), unused -> argument).equals(argument)) {
      found.accept(new Source(text.path(), argument, text.bytes(), text.file()));
    }
    return true;
  }

  private boolean addGzip(Candidate gzip) {
    String subject = gzip.path().equals(Source.STDIN) ? "Standard input" : gzip.path();
    Runnable onCutShort =
        () -> notices.accept(subject + " is cut short, so the end of its content is missing.");
    return addContent(
        gzip.inner(
            gzip.path(), () -> new GzipStream(gzip.bytes().open(), onCutShort), gzip.named()));
  }

  private boolean addZip(Candidate zip) throws IOException {
    ZipArchive archive =
        zip.file() != null ? ZipArchive.open(zip.file()) : ZipArchive.copyOf(zip.bytes());
    toClose.accept(archive);
    countEntries(archive.size());
    int unrelatedBefore = unrelated.size();
    boolean usable = false;
    for (ZipEntry entry : archive.files()) {
      String path = zip.path() + "!/" + ZipArchive.name(entry);
      if (leadsToWanted(path)) {
        usable |= addContent(zip.inner(path, () -> archive.read(entry), path.equals(wanted)));
      }
    }
    if (usable) {
      return true;
    }
    archive.close();
    if (zip.path().equals(argument) || (wanted != null && zip.depth() == 0)) {
      return false;
    }
    // An office document is a zip too, and its parts would mean nothing to the user.
    unrelated.subList(unrelatedBefore, unrelated.size()).clear();
    return leaveOut(zip.path());
  }

  private static void refuseIfNamed(Candidate candidate, String problem) {
    if (candidate.named()) {
      throw new InputException(candidate.path(), problem);
    }
  }

  private boolean leaveOut(String path) {
    unrelated.add(path);
    return false;
  }

  static InputException tooManyFiles(String argument) {
    return new InputException(
        argument, "more files than the limit of " + Limits.MAX_ENTRIES + "; name the logs");
  }

  private void countEntries(int count) {
    if (count > Limits.MAX_ENTRIES - entries) {
      throw tooManyFiles(argument);
    }
    entries += count;
  }
}
