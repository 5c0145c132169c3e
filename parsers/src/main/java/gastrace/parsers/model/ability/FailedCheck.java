package gastrace.parsers.model.ability;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The test on which the server refused an activation. */
public enum FailedCheck {
  COOLDOWN,
  COST,
  TAGS,
  ALREADY_ACTIVE,
  /** CanActivateAbility, an event filter or an input block. */
  GAME_CODE,
  /** The actor has no such ability, or its net security policy forbids the request. */
  NOT_ALLOWED,
  UNKNOWN;

  /**
   * {@code check} is the message table's label for the line that names the test, if there was one.
   */
  static FailedCheck of(@Nullable String check, @Nullable String tags) {
    if (check == null) {
      return tags == null || tags.isEmpty() ? UNKNOWN : guess(tags.toLowerCase(Locale.ROOT));
    }
    return switch (check) {
      case "cooldown" -> COOLDOWN;
      case "cost" -> COST;
      case "tags" -> TAGS;
      case "already active" -> ALREADY_ACTIVE;
      case "game code", "blocked input" -> GAME_CODE;
      case "invalid spec", "security policy" -> NOT_ALLOWED;
      default -> UNKNOWN;
    };
  }

  /** Failure tags are the project's own, so their names are all there is to go by. */
  private static FailedCheck guess(String tags) {
    if (tags.contains("cooldown")) {
      return COOLDOWN;
    }
    return tags.contains("cost") ? COST : TAGS;
  }
}
