package gastrace.cli.command;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs the usual commands on the demo and discards their output. The launchers record which classes
 * that loads, and keep them in a class-data archive.
 */
public final class CdsTrainingRun {
  private CdsTrainingRun() {}

  /** Takes the folder that holds {@code demo} and {@code demo-logs}. */
  public static void main(String[] arguments) {
    Console silent =
        new Console(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            OutputStream.nullOutputStream(),
            false,
            Console.system().environment());

    for (List<String> line : lines(Path.of(arguments[0]))) {
      Main.run(silent, true, line.toArray(String[]::new));
    }
    System.exit(0);
  }

  static List<List<String>> lines(Path samples) {
    String captures = samples.resolve("demo").toString();
    String logs = samples.resolve("demo-logs").toString();
    return List.of(
        List.of("check", captures),
        List.of("check", "--select", "all", captures),
        List.of("check", "--select", "all", logs),
        List.of("check", "--format", "json", "--strict", "--fail-on", "never", logs),
        List.of("check", "--format", "junit", logs),
        List.of("query", "-c", "findings", "-c", "keys", captures),
        List.of("--help"));
  }
}
