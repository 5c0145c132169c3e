package gastrace.parsers.capture;

import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Side;
import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.input.InputException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a header line. */
final class CaptureHeaders {
  private CaptureHeaders() {}

  /** A repeated header keeps what it does not restate. */
  static StreamHeader header(
      CaptureObject header, StreamHeader earlier, DecodeOptions options, long line) {
    if (header.version > CaptureJson.VERSION) {
      throw new InputException(
          options.path(),
          line,
          "this capture is version "
              + header.version
              + ", and this gastrace reads up to version "
              + CaptureJson.VERSION
              + ". Use a newer gastrace");
    }
    if (header.format != null && !header.format.equals("gastrace")) {
      throw new InputException(
          options.path(), line, "the format is \"" + header.format + "\", not \"gastrace\"");
    }
    EngineVersion engine = options.engine();
    if (engine == null) {
      engine = header.engine == null ? earlier.engine() : EngineVersion.parse(header.engine);
      engine = engine != null ? engine : options.fileContext().engine();
    }
    Map<String, String> cvars = new LinkedHashMap<>(earlier.cvars());
    header.cvars.forEach((name, json) -> cvars.put(name, json.replace("\"", "")));
    Set<EventCategory> records = EnumSet.noneOf(EventCategory.class);
    for (EventCategory category : EventCategory.values()) {
      if (header.records == null
          ? earlier.records().contains(category)
          : header.records.contains(category.label())) {
        records.add(category);
      }
    }
    return new StreamHeader(
        header.player != null ? header.player : earlier.player(),
        header.session == null
            ? Math.max(earlier.session(), options.session())
            : Math.max(1, header.session),
        header.listen || earlier.listen(),
        engine,
        header.map != null ? header.map : earlier.map(),
        cvars,
        records,
        header.process != null ? options.process() : earlier.process(),
        header.start == null ? earlier.start() : epochSeconds(header.start));
  }

  static @Nullable Side side(@Nullable String name) {
    return name == null
        ? null
        : switch (name) {
          case "client" -> Side.CLIENT;
          case "server" -> Side.SERVER;
          default ->
              throw new MalformedEvent(
                  "\"side\" is \"" + name + "\", not \"client\" or \"server\"");
        };
  }

  /** The start time only labels output, so an unreadable one is no reason to lose the header. */
  private static double epochSeconds(String iso) {
    try {
      return OffsetDateTime.parse(iso).toInstant().toEpochMilli() / 1000.0;
    } catch (DateTimeParseException e) {
      return Double.NaN;
    }
  }
}
