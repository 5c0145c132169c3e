package gastrace.cli.matches;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.testdata.Outcome;
import gastrace.testdata.Simulation;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.Scenario;
import gastrace.testdata.scenario.Truth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * A generated zip as QA sends it: the Saved/Logs of Server, PC-1, PC-2 and so on, in which the last
 * run is MyGame.log and the earlier ones are backups.
 */
public record QaZip(Path path, List<QaZip.Played> runs) {
  /** {@code start} is in UTC, as logs are stamped. {@code edit} rewrites each log's text. */
  public record Plan(Scenario scenario, LocalDateTime start, UnaryOperator<String> edit) {
    public Plan(Scenario scenario, LocalDateTime start) {
      this(scenario, start, log -> log);
    }
  }

  /** One run, with what really happened in it. */
  public record Played(LocalDateTime start, Outcome outcome) {
    /** On the server's clock. */
    public LocalDateTime timeOf(Truth truth) {
      return start.plus(Duration.ofMillis(Math.round(truth.time() * 1000)));
    }
  }

  private static final Pattern STAMPED = Pattern.compile("(?m)^\\[([-.\\d]{19}:\\d{3})]");
  private static final Pattern OPENED =
      Pattern.compile("(?<=Log file (?:open|closed), )[\\d/]{8} [\\d:]{8}");
  private static final DateTimeFormatter STAMP = format("yyyy.MM.dd-HH.mm.ss:SSS");
  private static final DateTimeFormatter HEADER = format("MM/dd/yy HH:mm:ss");
  private static final DateTimeFormatter BACKUP = format("yyyy.MM.dd-HH.mm.ss");

  /** A run with another bug, a healthy one across midnight, and today's with a wrong Health. */
  public static QaZip sample(Path folder) throws IOException {
    Scenario four = Scenario.of(1).withClients(4).withSeconds(12).withFaultsPerMinute(20);
    return build(
        folder,
        ZoneOffset.ofHours(-8),
        List.of(
            new Plan(
                four.withFaults(Fault.STALE_KEY_REUSED),
                LocalDateTime.parse("2026-03-07T18:00:00")),
            new Plan(four.withSeed(2), LocalDateTime.parse("2026-03-13T23:59:55")),
            new Plan(
                four.withSeed(3).withFaults(Fault.BASE_WRITTEN_THEN_REJECTED),
                LocalDateTime.parse("2026-03-14T22:32:10"),
                QaZip::withTheBugOnHealth)));
  }

  /** The simulator plants it on Armor, so the two attributes trade names. */
  private static String withTheBugOnHealth(String log) {
    return Pattern.compile("\\b(?:Armor|Health)\\b")
        .matcher(log)
        .replaceAll(name -> name.group().equals("Armor") ? "Health" : "Armor");
  }

  /** The runs are oldest first, and {@code zone} is that of the machines. */
  public static QaZip build(Path folder, ZoneOffset zone, List<Plan> plans) throws IOException {
    Path path = folder.resolve("qa.zip");
    List<Played> runs = new ArrayList<>();
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(path))) {
      for (Plan plan : plans) {
        Path logs = folder.resolve("run-" + runs.size());
        Outcome outcome = Simulation.run(plan.scenario(), Form.LOGS, logs);
        runs.add(new Played(plan.start(), outcome));
        Duration shift =
            Duration.between(
                firstStamp(Files.readString(logs.resolve("server.log"))), plan.start());
        for (Path file : outcome.files()) {
          String log = moved(plan.edit().apply(Files.readString(file)), shift, zone);
          String backup =
              runs.size() == plans.size() ? "" : "-backup-" + BACKUP.format(firstStamp(log));
          String machine = machineOf(file.getFileName().toString().replace(".log", ""));
          zip.putNextEntry(new ZipEntry(machine + "/Saved/Logs/MyGame" + backup + ".log"));
          zip.write(log.getBytes(UTF_8));
        }
      }
    }
    return new QaZip(path, List.copyOf(runs));
  }

  /** The folder of one of the simulator's streams. */
  public static String machineOf(String stream) {
    return stream.equals("server") ? "Server" : stream.replace("client", "PC");
  }

  public Played latest() {
    return runs.get(runs.size() - 1);
  }

  private static LocalDateTime firstStamp(String log) {
    return LocalDateTime.parse(
        STAMPED.matcher(log).results().findFirst().orElseThrow().group(1), STAMP);
  }

  private static String moved(String log, Duration shift, ZoneOffset zone) {
    String stamped =
        STAMPED
            .matcher(log)
            .replaceAll(
                line ->
                    "["
                        + STAMP.format(LocalDateTime.parse(line.group(1), STAMP).plus(shift))
                        + "]");
    Duration toLocal = shift.plusSeconds(zone.getTotalSeconds());
    Matcher headers = OPENED.matcher(stamped);
    return headers.replaceAll(
        header -> HEADER.format(LocalDateTime.parse(header.group(), HEADER).plus(toLocal)));
  }

  private static DateTimeFormatter format(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
  }
}
