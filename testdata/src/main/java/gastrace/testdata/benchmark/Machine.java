package gastrace.testdata.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The hardware and the peers' versions, without which a figure cannot be compared. */
final class Machine {
  private Machine() {}

  static String describe() throws IOException {
    return String.format(
        Locale.ROOT,
        "%s, %d cores, %s of memory, %s %s, load %.1f\n%s %s, %s, %s",
        field("/proc/cpuinfo", "model name"),
        Runtime.getRuntime().availableProcessors(),
        field("/proc/meminfo", "MemTotal"),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
        System.getProperty("java.vm.name"),
        Runtime.version(),
        version("mawk", "-W", "version"),
        version("jq", "--version"));
  }

  private static String field(String file, String name) throws IOException {
    List<String> lines =
        Files.exists(Path.of(file)) ? Files.readAllLines(Path.of(file)) : List.of();
    return lines.stream()
        .filter(line -> line.startsWith(name))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse("unknown");
  }

  private static String version(String... command) {
    try (InputStream printed = new ProcessBuilder(command).start().getInputStream()) {
      return new String(printed.readAllBytes(), UTF_8).lines().findFirst().orElse(command[0]);
    } catch (IOException e) {
      return "no " + command[0];
    }
  }
}
