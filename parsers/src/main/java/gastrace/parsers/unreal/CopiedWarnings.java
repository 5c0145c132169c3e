package gastrace.parsers.unreal;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Recognises the log messages that a capture's writer has copied as text. */
public final class CopiedWarnings {
  /**
   * What the message table says of a text.
   *
   * @param name null for a message that reports no fault
   */
  public record Known(@Nullable String name, int key, boolean serverKey) {}

  private final MessageReader reader = new MessageReader();

  /** Gives null if no wording fits. */
  public @Nullable Known read(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    LogMessage message = reader.read(bytes, 0, bytes.length, 0);
    return message == null
        ? null
        : new Known(
            message.kind == MessageKind.WARNING ? message.label : null,
            message.key,
            message.serverKey);
  }
}
