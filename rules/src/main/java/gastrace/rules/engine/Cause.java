package gastrace.rules.engine;

import org.jspecify.annotations.Nullable;

/** A mechanism behind a rule's symptom. Baselines hold its name, so that never changes. */
public record Cause(String name, String fix) {
  public static final String UNKNOWN = "unknown";

  // Written out, because linking the generated ones slows every start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cause that && name.equals(that.name) && fix.equals(that.fix);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
