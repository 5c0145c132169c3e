package gastrace.parsers.capture;

import gastrace.parsers.input.NameTable;
import java.util.HashMap;
import java.util.Map;

/** The fields of a capture line and of a modifier in it. */
enum Field {
  EV("ev"),
  T("t"),
  FRAME("frame"),
  ACTOR("actor"),
  KEY("key"),
  CLIENT("client"),
  STREAM("stream"),
  SIDE("side"),
  SOURCE("source"),
  SPEC("spec"),
  SERVER_KEY("serverKey"),
  INFERRED("inferred"),
  ABILITY("ability"),
  EFFECT("effect"),
  ORIGIN("origin"),
  POLICY("policy"),
  HANDLE("handle"),
  ATTRIBUTE("attribute"),
  CURRENT("current"),
  BASE("base"),
  CAUSE("cause"),
  CUE("cue"),
  EVENT("event"),
  TAG("tag"),
  COUNT("count"),
  RPC("rpc"),
  PARENT("parent"),
  ROOT("root"),
  CANCELLED("cancelled"),
  REASON("reason"),
  CHECK("check"),
  TARGETS("targets"),
  MODS("mods"),
  STACKS("stacks"),
  SCALES_WITH_STACKS("scalesWithStacks"),
  DURATION("duration"),
  PERIOD("period"),
  EXECUTIONS("executions"),
  TAGS("tags"),
  CUES("cues"),
  INHIBITED("inhibited"),
  OWNED_TAGS("ownedTags"),
  PREVIOUS("previous"),
  REPLICATES("replicates"),
  PARAMS("params"),
  VIA("via"),
  MONTAGE("montage"),
  NAME("name"),
  OWNER("owner"),
  MODE("mode"),
  AVATAR("avatar"),
  WAS("was"),
  TEXT("text"),
  GAP("gap"),
  FORMAT("format"),
  VERSION("version"),
  PLAYER("player"),
  SESSION("session"),
  LISTEN("listen"),
  ENGINE("engine"),
  MAP("map"),
  CVARS("cvars"),
  RECORDS("records"),
  START("start"),
  LOG_PROCESS("logProcess"),
  OP("op"),
  MAGNITUDE("magnitude"),
  CHANNEL("channel"),
  QUALIFIES("qualifies"),
  PREDICTED("predicted"),
  /** One that this version does not know. */
  OTHER("");

  private static final Map<String, Field> BY_NAME = byName();
  private static final NameTable<Field> BY_BYTES = new NameTable<>(BY_NAME);

  private final String label;

  Field(String label) {
    this.label = label;
  }

  private static Map<String, Field> byName() {
    Map<String, Field> names = new HashMap<>();
    for (Field field : values()) {
      names.put(field.label, field);
    }
    return names;
  }

  static Field named(String name) {
    return BY_NAME.getOrDefault(name, OTHER);
  }

  static Field spelled(byte[] bytes, int start, int end) {
    Field field = BY_BYTES.find(bytes, start, end);
    return field == null ? OTHER : field;
  }

  /** As an error names it. */
  String quoted() {
    return "\"" + label + "\"";
  }
}
