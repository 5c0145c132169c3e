package gastrace.cli.command;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;

/**
 * Runs the usual commands on the demo and discards their output. The launchers record which classes
 * that loads, and keep them in a class-data archive.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** Takes the folder that holds {@code demo} and {@code demo-logs}. */
  public static void main(String[] arguments) {
    Console silent =
        new Console(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            OutputStream.nullOutputStream(),
            false,
            Console.system().environment());
    Main.run(silent, "check", Path.of(arguments[0], "demo").toString());
    Main.run(silent, "check", "--format", "json", Path.of(arguments[0], "demo-logs").toString());
    Main.run(silent, "--help");
    System.exit(0);
  }
}
