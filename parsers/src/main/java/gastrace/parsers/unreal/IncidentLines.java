package gastrace.parsers.unreal;

import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Side;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises the engine's lines for a movement correction and for a lost connection. */
final class IncidentLines {
  /** UCharacterMovementComponent prints it on both sides, if p.NetShowCorrections is on. */
  private static final Pattern CORRECTION =
      Pattern.compile(
          "\\*\\*\\* (Client|Server): Error for (.{1,200}?) at Time=\\S+ is ([\\d.]{1,20})");

  private static final Pattern CONTROLLER = Pattern.compile(", PC: ([^,]{1,200}),");

  private IncidentLines() {}

  /** Null for any other line. */
  static Fact.@Nullable Incident read(LinePrefix line, Landmark landmark) {
    if (line.category() == Category.NET_PLAYER_MOVEMENT) {
      Matcher correction = CORRECTION.matcher(line.messageText());
      return correction.lookingAt()
          ? new Fact.Incident(
              Fact.Incident.Kind.CORRECTION,
              correction.group(1).equals("Client") ? Side.CLIENT : Side.SERVER,
              correction.group(2),
              correction.group(3))
          : null;
    } else if (landmark != Landmark.DISCONNECT
        && landmark != Landmark.TIMEOUT
        && landmark != Landmark.PLAYER_LEFT) {
      return null;
    }
    String text = line.messageText();
    Matcher controller = CONTROLLER.matcher(text);
    return new Fact.Incident(
        landmark == Landmark.TIMEOUT ? Fact.Incident.Kind.TIMEOUT : Fact.Incident.Kind.CLOSE,
        text.contains("IsServer: YES") ? Side.SERVER : Side.CLIENT,
        controller.find() && !controller.group(1).equals("NULL") ? controller.group(1) : null,
        null);
  }
}
