package gastrace.cli.compare;

import gastrace.parsers.event.Labelled;
import gastrace.rules.engine.Durations;
import gastrace.rules.engine.Figures;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A figure that every build has, for each ability and for all together. Lower is better. */
enum Measure implements Labelled {
  REJECTION_RATE,
  ROUND_TRIP,
  CATCH_UP,
  FLICKER;

  /**
   * A share from 0 to 1, or a median in seconds.
   *
   * @param value NaN without samples
   */
  record Reading(double value, long samples) {}

  /** One measure in both builds. A null ability means all together. */
  record Pair(
      Measure measure,
      @Nullable String ability,
      Reading before,
      Reading after,
      Difference difference) {}

  String heading() {
    return this == CATCH_UP ? label() : label().replace('-', ' ');
  }

  String format(Reading reading) {
    if (reading.samples() == 0) {
      return "none";
    }
    return this == REJECTION_RATE
        ? String.format(Locale.ROOT, "%.1f%%", 100 * reading.value())
        : Math.round(1000 * reading.value()) + " ms";
  }

  Pair pair(@Nullable String ability, Build before, Build after) {
    return switch (this) {
      case REJECTION_RATE -> rates(ability, before, after);
      case ROUND_TRIP -> times(ability, before, after, Figures::roundTrip);
      case CATCH_UP -> times(ability, before, after, Figures::catchUp);
      case FLICKER -> times(ability, before, after, Figures::flicker);
    };
  }

  private Pair rates(@Nullable String ability, Build before, Build after) {
    Counts first = rejections(ability, before);
    Counts second = rejections(ability, after);
    return new Pair(
        this, ability, reading(first.total()), reading(second.total()), first.against(second));
  }

  private static Counts rejections(@Nullable String ability, Build build) {
    Counts counts = new Counts();
    for (MatchSample match : build.matches()) {
      counts.add(match.rejections(ability), match.figures(ability).activations());
    }
    return counts;
  }

  private static Reading reading(Rate rate) {
    return new Reading(rate.chances() == 0 ? Double.NaN : rate.share(), rate.chances());
  }

  private Pair times(
      @Nullable String ability, Build before, Build after, Function<Figures, Durations> timing) {
    Times first = pooled(ability, before, timing);
    Times second = pooled(ability, after, timing);
    return new Pair(
        this,
        ability,
        new Reading(first.median(), first.count()),
        new Reading(second.median(), second.count()),
        first.against(second));
  }

  private static Times pooled(
      @Nullable String ability, Build build, Function<Figures, Durations> timing) {
    Times times = new Times();
    for (MatchSample match : build.matches()) {
      times.add(timing.apply(match.figures(ability)), match.clients(ability));
    }
    return times;
  }
}
