package gastrace.cli.input;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns a clean log or capture into what another switch or tool would have written. */
final class Rewrites {
  private static final Pattern PREFIX =
      Pattern.compile("(?m)^\\[([-.:\\d]{23})\\](\\[[ \\d]{3}\\])");
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("yyyy.MM.dd-HH.mm.ss:SSS");

  /** Writes a time prefix from milliseconds since 1970 and the frame's bracket. */
  interface Prefix {
    String of(long millis, String frame);
  }

  private Rewrites() {}

  static String lines(String text, UnaryOperator<String> rewrite) {
    return text.lines().map(rewrite).collect(Collectors.joining("\n", "", "\n"));
  }

  static String only(String text, Predicate<String> kept) {
    return text.lines().filter(kept).collect(Collectors.joining("\n", "", "\n"));
  }

  static String prefixes(String log, Prefix prefix) {
    return PREFIX
        .matcher(log)
        .replaceAll(found -> prefix.of(millis(found.group(1)), found.group(2)));
  }

  static String retimed(String log, LongUnaryOperator clock) {
    return prefixes(
        log, (millis, frame) -> "[" + DATE.format(date(clock.applyAsLong(millis))) + "]" + frame);
  }

  static LocalDateTime date(long millis) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC);
  }

  /** The first time in the text, or -1. */
  static long start(String log) {
    Matcher first = PREFIX.matcher(log);
    return first.find() ? millis(first.group(1)) : -1;
  }

  private static long millis(String date) {
    return LocalDateTime.parse(date, DATE).toInstant(ZoneOffset.UTC).toEpochMilli();
  }

  /** Moves the clock so that midnight comes three seconds in. */
  static String overMidnight(String log) {
    long shift = 86_400_000 - start(log) % 86_400_000 - 3000;
    return retimed(log, millis -> millis + shift);
  }

  static String withoutHeader(String log) {
    return only(log, line -> line.startsWith("["));
  }

  /** What someone pastes: the ability system's lines, and the last line. */
  static String excerpt(String log) {
    String last = log.substring(log.lastIndexOf("\n[") + 1).lines().findFirst().orElseThrow();
    return only(
        log,
        line -> line.equals(last) || line.matches("\\[.{29}V?Log(Ability|Gameplay|Prediction).*"));
  }

  static String asStdout(String log) {
    return only(log, line -> !line.startsWith("Log file "));
  }

  static String asJsonStdout(String log) {
    return lines(
        asStdout(log),
        line ->
            "{\"time\":\""
                + Instant.ofEpochMilli(start(start(line) < 0 ? log : line))
                + "\",\"level\":\"Information\",\"message\":\""
                + PREFIX
                    .matcher(line)
                    .replaceFirst("")
                    .replace("\\", "\\\\")
                    .replace("\"", "\\\"")
                    .replace("\t", "\\t")
                + "\"}");
  }

  static String field(String json, String name) {
    return Pattern.compile("\"" + name + "\":\"([^\"]*)\"")
        .matcher(json)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  /** Takes a line from each text in turn. */
  static String interleaved(Collection<String> texts) {
    List<Iterator<String>> lines = texts.stream().map(text -> text.lines().iterator()).toList();
    StringBuilder all = new StringBuilder();
    while (lines.stream().anyMatch(Iterator::hasNext)) {
      lines.stream()
          .filter(Iterator::hasNext)
          .forEach(each -> all.append(each.next()).append('\n'));
    }
    return all.toString();
  }

  static String joined(Map<String, String> texts, boolean reversed) {
    List<String> parts = new ArrayList<>(texts.values());
    if (reversed) {
      Collections.reverse(parts);
    }
    return String.join("", parts);
  }
}
