package gastrace.parsers.unreal;

import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.WarningKind;
import org.jspecify.annotations.Nullable;

/** Reads the warnings that a capture's writer has copied from the log. */
public final class CopiedWarnings {
  /** A warning, and the key that its text names. */
  public record Copied(Fact.EngineWarning warning, int key, boolean serverKey) {}

  private final MessageReader reader = new MessageReader();
  private final UnknownWarnings unknown = new UnknownWarnings();

  /** Reads a text as a log's reader would. Gives null if it reports no fault. */
  public @Nullable Copied unnamed(String text) {
    LogMessage message = reader.read(text, true);
    if (WarningText.isAboutPreview(text)) {
      return null;
    } else if (message == null) {
      return new Copied(unknown.of(text), Event.UNKNOWN, false);
    }
    return message.warning == null
        ? null
        : new Copied(message.warning, message.key, message.serverKey);
  }

  /** Keeps the writer's name for the warning. The text still says what it is about. */
  public Fact.EngineWarning named(String name, String text) {
    LogMessage message = reader.read(text, true);
    Fact.EngineWarning worded =
        message == null || message.warning == null ? unknown.of(text) : message.warning;
    WarningKind kind = WarningKind.labelled(name);
    return new Fact.EngineWarning(kind == null ? worded.kind() : kind, name, text, worded.about());
  }
}
