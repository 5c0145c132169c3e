package gastrace.parsers.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.EngineProfile;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.ModOp;
import gastrace.parsers.event.Side;
import gastrace.parsers.redact.Pseudonyms;
import gastrace.parsers.redact.Pseudonyms.Kind;
import gastrace.parsers.unreal.MessageRedactor;
import java.io.IOException;
import java.io.StringWriter;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes a capture's lines anew, field by field. A field is left out unless this class knows how to
 * replace it, or knows its value to be a number or a word of the format.
 */
public final class CaptureRedactor {
  private static final Set<String> FORMAT_WORDS =
      Set.of(
          ("gastrace client server predicted replicated authority local instant duration infinite"
                  + " initial multicast list full mixed minimal travel unreadable")
              .split(" "));
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:\\d{1,20}(?:\\.\\d{1,20})?(?:[eE][-+]?\\d{1,3})?|Infinity)|NaN");
  private static final Pattern SETTING = Pattern.compile("(?i)\\d{1,9}|true|false");

  private final CaptureLineReader lines = new CaptureLineReader();
  private final CaptureFacts facts = new CaptureFacts();
  private final Pseudonyms names;
  private final MessageRedactor messages;
  private long droppedFields;
  private boolean wroteAny;

  public CaptureRedactor(Pseudonyms names) {
    this.names = names;
    this.messages = new MessageRedactor(names);
  }

  /** How many fields and items were left out of the lines that were written. */
  public long droppedFields() {
    return droppedFields;
  }

  /** Null if the line is malformed, or of an unknown kind. */
  public @Nullable String redact(String line) {
    byte[] bytes = line.getBytes(UTF_8);
    StringWriter text = new StringWriter();
    try (JsonParser in = CaptureJson.FACTORY.createParser(line);
        JsonGenerator out = CaptureJson.FACTORY.createGenerator(text)) {
      CaptureObject event = lines.read(bytes, 0, bytes.length);
      if (!isUnderstood(event) || in.nextToken() != JsonToken.START_OBJECT) {
        return null;
      }
      object(event, in, out);
    } catch (IOException | MalformedEvent e) {
      return null;
    }
    wroteAny = true;
    return text.toString();
  }

  /** For a line that was dropped: a gap, if a rule might else conclude from its absence. */
  public @Nullable String standIn(String line) {
    return wroteAny && CaptureDecoder.mayBeMissed(line)
        ? "{\"ev\":\"dropped\",\"count\":1,\"gap\":\"unreadable\"}"
        : null;
  }

  private boolean isUnderstood(CaptureObject event) {
    if (event.ev == null || event.fault != null) {
      return false;
    } else if (event.ev.equals("engine.warning")) {
      return event.name != null
          || (event.text != null && messages.redact(event.text, true) != null);
    }
    return event.isHeader() || facts.of(event.ev, event, Side.CLIENT) != null;
  }

  private void object(CaptureObject event, JsonParser in, JsonGenerator out) throws IOException {
    out.writeStartObject();
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      Field field = Field.named(name);
      JsonToken token = in.nextToken();
      if (field == Field.OTHER) {
        drop(in);
      } else if (token == JsonToken.START_OBJECT && field == Field.PARAMS) {
        out.writeFieldName(name);
        params(in, out);
      } else if (token == JsonToken.START_OBJECT && field == Field.CVARS) {
        out.writeFieldName(name);
        cvars(in, out);
      } else if (token == JsonToken.START_ARRAY) {
        out.writeArrayFieldStart(name);
        while (in.nextToken() != JsonToken.END_ARRAY) {
          if (field == Field.MODS && in.currentToken() == JsonToken.START_OBJECT) {
            object(event, in, out);
          } else {
            scalar(event, field, null, in, out);
          }
        }
        out.writeEndArray();
      } else {
        scalar(event, field, name, in, out);
      }
    }
    out.writeEndObject();
  }

  /** {@code name} is null for an item of a list. */
  private void scalar(
      CaptureObject event, Field field, @Nullable String name, JsonParser in, JsonGenerator out)
      throws IOException {
    JsonToken token = in.currentToken();
    boolean plain =
        token.isBoolean()
            || token == JsonToken.VALUE_NULL
            || (isNumeric(field) && (token.isNumeric() || NUMBER.matcher(in.getText()).matches()));
    String replaced = plain || token.isStructStart() ? null : text(event, field, in.getText());
    if (!plain && replaced == null) {
      drop(in);
      return;
    }
    if (name != null) {
      out.writeFieldName(name);
    }
    if (replaced != null) {
      out.writeString(replaced);
    } else if (token.isNumeric()) {
      out.writeNumber(in.getText());
    } else {
      out.copyCurrentEvent(in);
    }
  }

  private static boolean isNumeric(Field field) {
    return switch (field) {
      case T, FRAME, KEY, SPEC, HANDLE, CURRENT, BASE, COUNT, PARENT, ROOT, STACKS -> true;
      case DURATION, PERIOD, PREVIOUS, VERSION, SESSION, MAGNITUDE, CHANNEL -> true;
      default -> false;
    };
  }

  private @Nullable String text(CaptureObject event, Field field, String text) {
    return switch (field) {
      case EV -> event.ev;
      case ACTOR, SOURCE, TARGETS, AVATAR, WAS -> names.actor(text);
      case STREAM -> names.process("server".equals(event.side) ? Kind.SERVER : Kind.CLIENT, text);
      case CLIENT, OWNER, PLAYER -> names.process(Kind.PLAYER, text);
      case ABILITY -> names.object(Kind.ABILITY, text);
      case EFFECT -> names.object(Kind.EFFECT, text);
      case MONTAGE, EXECUTIONS -> names.object(Kind.ASSET, text);
      case ATTRIBUTE -> names.dotted(Kind.ATTRIBUTE, text);
      case CUE, CUES, TAG, TAGS, OWNED_TAGS -> names.dotted(Kind.NAME, text);
      case RPC, HANDLE, LOG_PROCESS -> names.word(Kind.NAME, text);
      case REASON -> "effect.blocked".equals(event.ev) ? names.blockReason(text) : names.tags(text);
      case NAME ->
          "actor".equals(event.ev)
              ? names.actor(text)
              : MessageRedactor.isLabel(text) ? text : names.word(Kind.NAME, text);
      case TEXT -> messages.redact(text, true);
      case ENGINE -> {
        EngineVersion version = EngineVersion.parse(text);
        yield version == null ? null : version.text();
      }
      case START -> instant(text);
      default -> isKnownWord(field, text) ? text : null;
    };
  }

  private static boolean isKnownWord(Field field, String text) {
    return switch (field) {
      case FORMAT, SIDE, ORIGIN, POLICY, CAUSE, VIA, MODE, GAP -> FORMAT_WORDS.contains(text);
      case EVENT -> CueEvent.named(text) != null;
      case OP -> ModOp.named(text) != null;
      case CHECK -> MessageRedactor.isLabel(text);
      case INFERRED -> Field.named(text) != Field.OTHER;
      case RECORDS ->
          Arrays.stream(EventCategory.values()).anyMatch(category -> category.label().equals(text));
      default -> false;
    };
  }

  private static @Nullable String instant(String text) {
    try {
      return OffsetDateTime.parse(text).toInstant().toString();
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  /** A finding needs only to know whether two plays' parameters are equal. */
  private void params(JsonParser in, JsonGenerator out) throws IOException {
    out.writeStartObject();
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      in.nextToken();
      out.writeStringField(
          names.word(Kind.NAME, name), names.word(Kind.VALUE, CaptureJson.raw(in)));
    }
    out.writeEndObject();
  }

  private void cvars(JsonParser in, JsonGenerator out) throws IOException {
    out.writeStartObject();
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      in.nextToken();
      String known = EngineProfile.knownSetting(name);
      if (known != null && SETTING.matcher(in.getText()).matches()) {
        out.writeStringField(known, in.getText());
      } else {
        drop(in);
      }
    }
    out.writeEndObject();
  }

  private void drop(JsonParser in) throws IOException {
    in.skipChildren();
    droppedFields++;
  }
}
