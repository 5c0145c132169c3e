package gastrace.cli.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.PrettyPrinter;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import gastrace.parsers.capture.JsonObject;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What each kind of JSON output escapes beyond what JSON demands. */
public enum JsonStyle {
  /** JSON allows DEL and the C1 controls bare, and a terminal would obey them. */
  REPORT,
  /** The same escapes as in a table for people. */
  ANSWER,
  /** ASCII without angle brackets: no text can end its element, and no code page can spoil it. */
  PAGE;

  private static final JsonFactory FACTORY = new JsonFactory();

  /** Flush it when done. */
  public JsonGenerator generator(Writer out) throws IOException {
    return FACTORY
        .createGenerator(new CiSafeWriter(out))
        .setRootValueSeparator(null)
        .setCharacterEscapes(new Escapes(this));
  }

  /** Writes a value and a line end. */
  public void writeLine(JsonObject value, Writer out) throws IOException {
    JsonGenerator json = generator(out);
    JsonObject.writeLine(json, value);
    json.flush();
  }

  /** Without a layout, it is one line. */
  public String text(JsonObject value, @Nullable PrettyPrinter layout) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = generator(text).setPrettyPrinter(layout)) {
      JsonObject.write(json, value);
    }
    return text.toString();
  }

  private boolean escapes(int c) {
    return switch (this) {
      case REPORT -> (c >= ' ' && Character.isISOControl(c)) || c == 0x2028 || c == 0x2029;
      case ANSWER -> Plain.isControl(c);
      case PAGE -> c >= 0x80 || c == '<' || c == '>' || c == '&';
    };
  }

  private static final class Escapes extends CharacterEscapes {
    private static final long serialVersionUID = 1L;

    private final int[] ascii = standardAsciiEscapesForJSON();
    private final JsonStyle style;

    Escapes(JsonStyle style) {
      this.style = style;
      for (int c = 0; c < ascii.length; c++) {
        ascii[c] = style.escapes(c) ? ESCAPE_CUSTOM : ascii[c];
      }
    }

    @Override
    public int[] getEscapeCodesForAscii() {
      return ascii;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int c) {
      return style.escapes(c)
          ? new SerializedString(
              style == ANSWER ? Plain.escape(c) : String.format(Locale.ROOT, "\\u%04X", c))
          : null;
    }
  }
}
