package gastrace.parsers.input;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The temporary files and open archives of a run, released on close or when the JVM exits. */
final class Scratch {
  private final Path folder;

  /** Newest first, because Windows cannot delete a zip that is open. */
  private final Deque<Closeable> held = new ArrayDeque<>();

  private @Nullable Thread exitHook;

  Scratch(Path folder) {
    this.folder = folder;
  }

  /** Copies {@code head} and then {@code rest} to a file that only this user can read. */
  Path spool(byte[] head, InputStream rest) throws IOException {
    Path file = createFile();
    // Without CREATE, a file that the exit hook has just deleted does not come back.
    try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.WRITE)) {
      out.write(head);
      byte[] block = new byte[1 << 16];
      long size = head.length;
      for (int count = rest.read(block); count >= 0; count = rest.read(block)) {
        size += count;
        Expansion.check(size, size);
        out.write(block, 0, count);
      }
    }
    return file;
  }

  private synchronized Path createFile() throws IOException {
    if (exitHook == null) {
      exitHook = new Thread(this::release, "gastrace-scratch");
      Runtime.getRuntime().addShutdownHook(exitHook);
    }
    try {
      Path file = Files.createTempFile(folder, "gastrace-", ".tmp");
      hold(() -> Files.deleteIfExists(file));
      return file;
    } catch (IOException e) {
      throw new IOException("a temporary copy cannot be made in " + folder, e);
    }
  }

  synchronized void hold(Closeable resource) {
    held.push(resource);
  }

  synchronized void close() {
    release();
    if (exitHook != null && held.isEmpty()) {
      try {
        Runtime.getRuntime().removeShutdownHook(exitHook);
        exitHook = null;
      } catch (IllegalStateException expected) {
        // The JVM is exiting, and the hook has nothing left to do.
      }
    }
  }

  /** What cannot be released now is tried again at exit. */
  private synchronized void release() {
    held.removeIf(Scratch::released);
  }

  private static boolean released(Closeable resource) {
    try {
      resource.close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
