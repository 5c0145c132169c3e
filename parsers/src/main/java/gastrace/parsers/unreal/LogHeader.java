package gastrace.parsers.unreal;

/** Picks out the lines without which the later part of a log would be read differently. */
public final class LogHeader {
  private final MessageReader reader = new MessageReader();

  /** Whether a line says what the process is, which session it plays, or what a spec handle is. */
  public boolean includes(LinePrefix line) {
    if (line.category().isAbilitySystem()) {
      LogMessage message = reader.read(line, 0);
      return message != null && message.kind == MessageKind.SPEC_GIVEN;
    }
    return switch (Landmark.of(line)) {
      case NONE -> line.opensLog() || (line.role() != null && line.category() == Category.NONE);
      case ENSURE, TIMEOUT, DISCONNECT, TRAVEL -> false;
      case SETTING -> !LogProfile.settingsIn(line.messageText()).isEmpty();
      default -> true;
    };
  }
}
