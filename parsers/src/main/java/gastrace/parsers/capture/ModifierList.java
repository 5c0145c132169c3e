package gastrace.parsers.capture;

import gastrace.parsers.event.Fact;
import gastrace.parsers.event.ModOp;
import gastrace.parsers.event.Modifier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads the {@code mods} of an effect or of a snapshot. */
final class ModifierList {
  private static final int MAX_CHANNEL = 9;

  private ModifierList() {}

  static List<Modifier> read(FieldReader in) throws IOException {
    if (!in.opensList()) {
      throw notAList();
    }
    List<Modifier> mods = new ArrayList<>(2);
    while (in.nextItem()) {
      mods.add(modifier(in));
    }
    return mods;
  }

  /** The attribute is left empty if absent, as it may be in a snapshot. */
  private static Modifier modifier(FieldReader in) throws IOException {
    if (!in.opensObject()) {
      throw notAList();
    }
    String attribute = "";
    String op = null;
    Float magnitude = null;
    int channel = 0;
    boolean qualifies = true;
    long handle = Fact.NO_HANDLE;
    boolean predicted = false;
    for (Field field = in.nextField(); field != null; field = in.nextField()) {
      if (in.isNull()) {
        continue;
      }
      switch (field) {
        case ATTRIBUTE -> attribute = in.text(field);
        case OP -> op = in.text(field);
        case MAGNITUDE -> magnitude = (float) in.number(field);
        case CHANNEL -> channel = in.whole(field, 0, MAX_CHANNEL);
        case QUALIFIES -> qualifies = in.flag(field);
        case HANDLE -> handle = in.handle();
        case PREDICTED -> predicted = in.flag(field);
        default -> in.skipValue();
      }
    }
    if (op == null || magnitude == null) {
      throw new MalformedEvent("a modifier needs \"op\" and \"magnitude\"");
    }
    ModOp known = ModOp.named(op);
    if (known == null) {
      throw new MalformedEvent("unknown modifier operation \"" + op + "\"");
    }
    return new Modifier(attribute, known, magnitude, channel, qualifies, handle, predicted);
  }

  private static MalformedEvent notAList() {
    return MalformedEvent.wrongType(Field.MODS, "a list of objects");
  }
}
