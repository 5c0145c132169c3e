package gastrace.parsers.unreal;

import static gastrace.parsers.unreal.MessageRedactor.HIDDEN;

import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.redact.Pseudonyms;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes one log's lines anew from what was parsed of them. No text of a line is copied. */
public final class LogRedactor {
  private static final DateTimeFormatter DATED =
      DateTimeFormatter.ofPattern("uuuu.MM.dd-HH.mm.ss:SSS", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final DateTimeFormatter TIMECODE =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final MessageRedactor messages;
  private String lastFrame = "";

  public LogRedactor(Pseudonyms names) {
    messages = new MessageRedactor(names);
  }

  /** What takes the line's place. Empty if it is not understood, or says nothing that we use. */
  public List<String> redact(LinePrefix line) {
    if (line.opensLog()) {
      return List.of(LinePrefix.OPENING);
    } else if (line.role() != null && line.category() == Category.NONE && !line.hasTime()) {
      return line.messageText().startsWith("Role: ") ? List.of("Role: " + line.role()) : List.of();
    }
    return bodies(line).stream().map(body -> stamped(line, body)).toList();
  }

  /**
   * For a line that was dropped: what the analysis must still know of it. An unreadable line about
   * play limits what can be concluded, and a frame that ran tells a quiet game from a frozen one.
   */
  public List<String> standIn(LinePrefix line) {
    String text = line.category().isAbilitySystem() ? line.messageText() : "";
    String unreadable = "LogAbilitySystem: Unreadable line. PredictionKey: ";
    if (UnknownLines.mayResolve(text)) {
      return List.of(stamped(line, unreadable + "[" + HIDDEN + "]"));
    } else if (UnknownLines.isAboutPlay(text) && !line.verbosity().isWarningOrWorse()) {
      return List.of(stamped(line, unreadable + HIDDEN));
    }
    return line.hasTime() && !frameOf(line).equals(lastFrame)
        ? List.of(stamped(line, "LogTemp: " + HIDDEN))
        : List.of();
  }

  /** Stamps a capture's line that was embedded in this one. */
  public String embedding(LinePrefix line, String json) {
    return stamped(line, labelled(Category.GAS_TRACE, Verbosity.LOG, json));
  }

  private List<String> bodies(LinePrefix line) {
    Landmark landmark = Landmark.of(line);
    String text = line.messageText();
    if (line.category().isAbilitySystem() || landmark == Landmark.ENSURE) {
      String message = messages.redact(text, line.verbosity().isWarningOrWorse());
      return message == null
          ? List.of()
          : List.of(labelled(line.category(), line.verbosity(), message));
    }
    return switch (landmark) {
      case VERSION -> {
        EngineVersion version = LogProfile.versionIn(line);
        yield version == null ? List.of() : List.of("LogInit: Engine Version: " + version.text());
      }
      case COMMAND_LINE, SETTING, VERBOSITY_RAISED -> switches(text);
      case SERVING -> List.of("LogNet: Join succeeded: " + HIDDEN);
      case JOINING -> List.of("LogNet: Welcomed by server");
      case SESSION_START ->
          List.of(
              "LogPlayLevel: Creating play world package: "
                  + (text.contains(LogBoundaries.FIRST_WORLD) ? LogBoundaries.FIRST_WORLD : "")
                  + HIDDEN);
      case SESSION_END -> List.of("LogPlayLevel: Shutting down PIE online subsystems");
      case TRAVEL -> List.of("LogLoad: LoadMap: " + HIDDEN);
      case DISCONNECT -> List.of("LogNet: NetworkFailure: " + HIDDEN);
      case TIMEOUT -> List.of("LogNet: UNetConnection::Tick: Connection TIMED OUT");
      default -> List.of();
    };
  }

  private static List<String> switches(String text) {
    List<String> lines = new ArrayList<>();
    LogProfile.settingsIn(text)
        .forEach((name, value) -> lines.add("LogConfig: Set CVar [[" + name + ":" + value + "]]"));
    for (Category raised : LogProfile.raisedIn(text)) {
      lines.add(
          "LogHAL: Log category " + raised.logName() + " verbosity has been raised to Verbose.");
    }
    return lines;
  }

  private static String labelled(Category category, Verbosity verbosity, String message) {
    String level = verbosity == Verbosity.LOG ? "" : verbosity.logName() + ": ";
    return category.logName() + ": " + level + message;
  }

  private String stamped(LinePrefix line, String body) {
    String role = line.role() == null ? "" : line.role() + ": ";
    if (!line.hasTime()) {
      return role + body;
    }
    lastFrame = frameOf(line);
    String frame = line.frame() < 0 ? "" : String.format(Locale.ROOT, "[%3d]", line.frame());
    return role + "[" + time(line) + "]" + frame + body;
  }

  private static String frameOf(LinePrefix line) {
    return line.role() + " " + line.frame() + " " + (line.frame() < 0 ? time(line) : "");
  }

  private static String time(LinePrefix line) {
    if (!line.wallClock()) {
      return String.format(Locale.ROOT, "%07.2f", line.time());
    }
    Instant instant = Instant.ofEpochMilli(Math.round(line.time() * 1000));
    return line.timePrefix().timecodeRate() == 0
        ? DATED.format(instant)
        : TIMECODE.format(instant)
            + String.format(Locale.ROOT, ":%02d", line.timePrefix().timecodeFrames());
  }
}
