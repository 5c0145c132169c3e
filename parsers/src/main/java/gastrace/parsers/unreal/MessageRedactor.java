package gastrace.parsers.unreal;

import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.ModOp;
import gastrace.parsers.redact.Pseudonyms;
import gastrace.parsers.redact.Pseudonyms.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes a message anew from its row of the message table. A hole's text is replaced, or else must
 * have the exact shape of a number or an engine word.
 */
public final class MessageRedactor {
  static final String HIDDEN = "redacted";

  private static final Pattern WHOLE = Pattern.compile("-?\\d{1,10}");
  private static final Pattern KEY = Pattern.compile("\\[(?:\\d{1,5}/\\d{1,5}|Srv: \\d{1,5})]");
  private static final Pattern VALUE =
      Pattern.compile("(?i)-?(?:\\d{1,39}(?:[.,]\\d{1,9})?|inf|nan(?:\\(ind\\))?)");
  private static final Pattern AUTH = Pattern.compile("[01]|TRUE|FALSE");
  private static final Pattern ROLE =
      Pattern.compile("(?:ENetRole::)?(?:ROLE_)?(?:Authority|(?:Autonomous|Simulated)Proxy|None)");

  private final MessageReader reader = new MessageReader();
  private final Pseudonyms names;

  public MessageRedactor(Pseudonyms names) {
    this.names = names;
  }

  /** Whether the message table has this name for a warning or a failed check. */
  public static boolean isLabel(String text) {
    return MessageTable.KNOWN.all().stream().anyMatch(wording -> text.equals(wording.label));
  }

  /** Null if the message is not understood in full. */
  public @Nullable String redact(String text, boolean warning) {
    // Under another name, the editor's preview actor would be reported as the game's.
    if (WarningText.isAboutPreview(text) || reader.read(text, warning) == null) {
      return null;
    }
    Wording wording = reader.wording();
    List<String> spelled = reader.holesOf(text);
    List<String> replaced = new ArrayList<>();
    for (int i = 0; i < spelled.size(); i++) {
      String hole = spelled.get(i).isEmpty() ? "" : hole(wording, wording.holes[i], spelled.get(i));
      if (hole == null) {
        return null;
      }
      replaced.add(hole);
    }
    return wording.filledWith(replaced);
  }

  private @Nullable String hole(Wording wording, Hole hole, String text) {
    return switch (hole) {
      case OWNER -> names.actor(text);
      case ABILITY -> names.object(Kind.ABILITY, text);
      case EFFECT -> names.object(Kind.EFFECT, text);
      case ASSET -> names.object(Kind.ASSET, text);
      case ATTRIBUTE -> names.dotted(Kind.ATTRIBUTE, text);
      case TAG -> names.dotted(Kind.NAME, text);
      case CUE ->
          WarningText.namesEffectForCues(text) ? names.object(Kind.EFFECT, text) : names.tags(text);
      case TEXT -> freeText(wording.kind, text);
      case ANY_TEXT -> KEY.matcher(text).matches() ? text : HIDDEN;
      case ROLE -> ROLE.matcher(text).matches() ? text : HIDDEN;
      case CUE_EVENT -> CueEvent.named(unqualified(text)) == null ? null : unqualified(text);
      case OP -> ModOp.named(unqualified(text)) == null ? null : unqualified(text);
      case AUTH -> shaped(AUTH, text);
      case KEY -> shaped(KEY, text);
      case OLD_VALUE, NEW_VALUE -> shaped(VALUE, text);
      case BARE_KEY, SPEC, HANDLE, NUMBER, FLAG, ANY_NUMBER -> shaped(WHOLE, text);
    };
  }

  private String freeText(MessageKind kind, String text) {
    return switch (kind) {
      case SENT -> names.word(Kind.NAME, text);
      case BLOCKED -> names.blockReason(text);
      case REJECTED, REFUSED -> names.tags(text);
      default -> HIDDEN;
    };
  }

  private static String unqualified(String enumerator) {
    return enumerator.substring(enumerator.lastIndexOf(':') + 1);
  }

  private static @Nullable String shaped(Pattern shape, String text) {
    return shape.matcher(text).matches() ? text : null;
  }
}
