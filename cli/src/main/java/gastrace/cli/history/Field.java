package gastrace.cli.history;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is stored of an event: the fields of its capture line, and its place in the input. */
public enum Field {
  EV,
  LINE,
  FRAME,
  T,
  ACTOR,
  SOURCE,
  KEY,
  SERVER_KEY("serverKey"),
  SPEC,
  ABILITY,
  EFFECT,
  ATTRIBUTE,
  CUE,
  TAG,
  MONTAGE,
  NAME,
  EVENT,
  ORIGIN,
  POLICY,
  CURRENT,
  BASE,
  PREVIOUS,
  CAUSE,
  COUNT,
  REASON,
  CHECK,
  CANCELLED,
  PARENT,
  ROOT,
  RPC,
  TARGETS,
  HANDLE,
  MODS,
  STACKS,
  SCALES_WITH_STACKS("scalesWithStacks"),
  DURATION,
  PERIOD,
  EXECUTIONS,
  TAGS,
  CUES,
  INHIBITED,
  OWNED_TAGS("ownedTags"),
  VIA,
  PARAMS,
  OWNER,
  MODE,
  AVATAR,
  WAS,
  TEXT,
  GAP,
  INFERRED;

  public static final List<Field> ALL = List.of(values());
  private static final Map<String, Field> BY_LABEL =
      ALL.stream().collect(Collectors.toMap(Field::label, field -> field));

  private final String label;

  Field() {
    this.label = name().toLowerCase(Locale.ROOT);
  }

  Field(String label) {
    this.label = label;
  }

  static @Nullable Field labelled(String label) {
    return BY_LABEL.get(label);
  }

  /** Its name in a capture. */
  public String label() {
    return label;
  }
}
