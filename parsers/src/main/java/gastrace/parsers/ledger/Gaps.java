package gastrace.parsers.ledger;

import gastrace.parsers.event.Fact;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stretches of match time in which one stream is known to lack events. */
final class Gaps {
  private static final int KEPT = 64;

  private static final class Gap {
    final double from;
    final Completeness completeness;
    double to;

    Gap(double from, double to, Completeness completeness) {
      this.from = from;
      this.to = to;
      this.completeness = completeness;
    }
  }

  private final List<Gap> gaps = new ArrayList<>(0);

  /** Lost events leave a gap that lasts until the stream's next event. */
  private @Nullable Gap open;

  void onEvent(double time) {
    if (open != null) {
      open.to = time;
      open = null;
    }
  }

  /** {@code lastAt} is the time of the stream's event before this one. */
  void add(Fact.Gap kind, double lastAt, double time) {
    if (gaps.size() == KEPT) {
      Gap oldest = gaps.remove(0);
      Gap next = gaps.get(0);
      gaps.set(0, new Gap(oldest.from, next.to, oldest.completeness.worse(next.completeness)));
    }
    Gap gap =
        switch (kind) {
          case LOST -> new Gap(lastAt, Double.POSITIVE_INFINITY, Completeness.MISSING);
          case TRAVEL -> new Gap(time, time, Completeness.MISSING);
          case UNREADABLE -> new Gap(time, time, Completeness.UNCERTAIN);
        };
    gaps.add(gap);
    open = kind == Fact.Gap.LOST ? gap : null;
  }

  /** Complete if no gap touches the stretch. */
  Completeness between(double from, double to) {
    Completeness worst = Completeness.COMPLETE;
    for (Gap gap : gaps) {
      worst = gap.from <= to && gap.to >= from ? worst.worse(gap.completeness) : worst;
    }
    return worst;
  }
}
