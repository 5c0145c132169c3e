package gastrace.parsers.event;

import org.jspecify.annotations.Nullable;

/** A name from the game that a warning or a finding involves, by which a project can exempt it. */
public record Mention(Kind kind, String name) {
  /** What the name is of. */
  public enum Kind implements Labelled {
    ABILITY,
    EFFECT,
    CUE,
    ATTRIBUTE,
    TAG,
    /** Anything else that a warning names, such as a montage, or a name of unknown kind. */
    ASSET
  }

  // Written out, because linking the generated ones slows every start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Mention that && kind == that.kind && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return 31 * kind.hashCode() + name.hashCode();
  }
}
