package gastrace.parsers.unreal;

/** A variable part of a message, written {@code {name}} in the table. */
enum Hole {
  OWNER("owner"),
  ABILITY("ability"),
  EFFECT("effect"),
  ATTRIBUTE("attribute"),
  TAG("tag"),
  CUE("cue"),
  /** Any other name that a warning is about. */
  ASSET("asset"),
  /** In a warning, free text that may hold names. */
  TEXT("text"),
  ROLE("role"),
  CUE_EVENT("cueEvent"),
  OP("op"),
  AUTH("auth"),
  KEY("key"),
  BARE_KEY("bareKey"),
  SPEC("spec"),
  HANDLE("handle"),
  NUMBER("number"),
  FLAG("flag"),
  OLD_VALUE("old"),
  NEW_VALUE("new"),
  ANY_NUMBER("n"),
  ANY_TEXT("_");

  private static final Hole[] ALL = values();

  private final String name;

  Hole(String name) {
    this.name = name;
  }

  static Hole named(String name) {
    for (Hole hole : ALL) {
      if (hole.name.equals(name)) {
        return hole;
      }
    }
    throw new IllegalArgumentException("unknown hole in the message table: " + name);
  }
}
