package gastrace.parsers.event;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Why an effect was not applied. Writers word it freely, so the first word that fits decides. */
public enum BlockReason {
  PERIODIC(true, "periodic"),
  NO_KEY(true, "key"),
  NOT_PREDICTED(true, "predict"),
  /** On a client, a further stack that it does not predict. On a server, a full stack. */
  STACKING(true, "stacking"),
  CHANCE(false, "chance"),
  IMMUNITY(false, "immun"),
  CUSTOM_REQUIREMENT(false, "custom"),
  STACK_LIMIT(false, "stack", "overflow"),
  REMOVAL_TAGS(false, "removal"),
  TAG_REQUIREMENTS(false, "tag"),
  /** No reason, one that is not known, or a list of tags. */
  OTHER(false);

  private final boolean skip;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> words;

  BlockReason(boolean skip, String... words) {
    this.skip = skip;
    this.words = List.of(words);
  }

  public static BlockReason of(@Nullable String text) {
    if (text == null) {
      return OTHER;
    }
    String lower = text.toLowerCase(Locale.ROOT);
    // A tag, such as Item.Key or Status.Immune, names no mechanism.
    boolean holdsTag = text.contains(".");
    // An effect's components are asked only once the client has decided to predict it.
    boolean asked = text.contains("Component");
    for (BlockReason reason : values()) {
      boolean possible = holdsTag ? reason == TAG_REQUIREMENTS : !(asked && reason.skip);
      if (possible && reason.words.stream().anyMatch(lower::contains)) {
        return reason;
      }
    }
    return OTHER;
  }

  /** A text that is read as this reason. */
  public String word() {
    return words.isEmpty() ? "" : words.get(0);
  }

  /** Whether a client gives up for this reason before it asks whether the effect can apply. */
  public boolean isSkip() {
    return skip;
  }
}
