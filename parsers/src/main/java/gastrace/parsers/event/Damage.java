package gastrace.parsers.event;

import java.util.EnumSet;
import java.util.Set;

/**
 * Evidence that a stream does not hold what it claims to.
 *
 * @param categories the kinds of event that are missing or cannot be trusted
 * @param from the match time at which that begins; NaN if the events that are there are sound
 * @param reason what is wrong and the likely cause, as a sentence for the user
 */
public record Damage(Set<EventCategory> categories, double from, double to, String reason) {
  private static final int FEW_STEPS_BACK = 3;
  private static final int LINES_PER_STEP_BACK = 500;

  /** Whether a clock fell back more often than it is set, or starts again in a new world. */
  public static boolean isDisorder(long stepsBack, long lines) {
    return stepsBack >= FEW_STEPS_BACK && stepsBack * LINES_PER_STEP_BACK > lines;
  }

  /** For a fault that runs through the whole stream. */
  public static Damage throughout(EventCategory category, String reason) {
    return during(category, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, reason);
  }

  /** Effects are placed by their keys, and values and cues are explained by effects. */
  public static Damage during(EventCategory category, double from, double to, String reason) {
    Set<EventCategory> affected =
        switch (category) {
          case KEYS -> EnumSet.complementOf(EnumSet.of(EventCategory.WARNINGS));
          case EFFECTS -> EnumSet.of(category, EventCategory.ATTRIBUTES, EventCategory.CUES);
          default -> EnumSet.of(category);
        };
    return new Damage(affected, from, to, reason);
  }

  /** For a stream of which nothing can be trusted. */
  public static Damage garbled(String reason) {
    return throughout(EventCategory.KEYS, reason);
  }

  /** For a stream that shows only part of the match, and is sound as far as it goes. */
  public static Damage incomplete(String reason) {
    return incomplete(EnumSet.allOf(EventCategory.class), reason);
  }

  public static Damage incomplete(Set<EventCategory> categories, String reason) {
    return new Damage(categories, Double.NaN, Double.NaN, reason);
  }

  public boolean overlaps(double start, double end) {
    return from <= end && to >= start;
  }

  /** Whether a finding may rest on it. */
  public boolean canMislead() {
    return !Double.isNaN(from);
  }

  public boolean isThroughout() {
    return from == Double.NEGATIVE_INFINITY && to == Double.POSITIVE_INFINITY;
  }
}
