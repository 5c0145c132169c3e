package gastrace.parsers.ledger;

import gastrace.parsers.event.Stall;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The recent and coming stalls that stop one clock, and the arithmetic of a clock that stops. */
final class Stalls {
  private static final int KEPT = 64;

  /** Stalls that overlap make one span. {@code cause} is the one that explains it best. */
  private record Span(double from, double to, Stall cause) {}

  /** In order, and apart from each other. */
  private final List<Span> spans = new ArrayList<>(0);

  @Nullable Stall disconnect;

  void add(Stall stall) {
    disconnect = stall.kind() == Stall.Kind.DISCONNECT ? stall : disconnect;
    Span merged = new Span(stall.from(), stall.to(), stall);
    int at = 0;
    while (at < spans.size() && spans.get(at).to() < stall.from()) {
      at++;
    }
    while (at < spans.size() && spans.get(at).from() <= merged.to()) {
      Span other = spans.remove(at);
      merged =
          new Span(
              Math.min(merged.from(), other.from()),
              Math.max(merged.to(), other.to()),
              weight(other.cause()) >= weight(merged.cause()) ? other.cause() : merged.cause());
    }
    spans.add(at, merged);
    if (spans.size() > KEPT) {
      spans.remove(0);
    }
  }

  /** A hitch also looks like a lag spike, and is then the better explanation. */
  private static double weight(Stall stall) {
    return stall.seconds() * (stall.kind() == Stall.Kind.HITCH ? 2 : 1);
  }

  void addAll(Stalls other) {
    for (Span span : other.spans) {
      add(span.cause());
    }
  }

  double after(double since, double seconds) {
    double time = since + seconds;
    for (int i = firstEndingAfter(since); i < spans.size() && spans.get(i).from() < time; i++) {
      time += spans.get(i).to() - Math.max(since, spans.get(i).from());
    }
    return time;
  }

  double before(double until, double seconds) {
    double time = until - seconds;
    for (int i = spans.size() - 1; i >= 0 && spans.get(i).to() > time; i--) {
      time -= Math.max(0, Math.min(until, spans.get(i).to()) - spans.get(i).from());
    }
    return time;
  }

  /** How many of the seconds between two times were stalled. */
  double secondsIn(double from, double to) {
    double seconds = 0;
    for (int i = firstEndingAfter(from); i < spans.size() && spans.get(i).from() < to; i++) {
      seconds += Math.min(to, spans.get(i).to()) - Math.max(from, spans.get(i).from());
    }
    return seconds;
  }

  /** The longest stall that touches a stretch of time. */
  @Nullable Stall longestIn(double from, double to) {
    Stall longest = null;
    for (int i = firstEndingAfter(from); i < spans.size() && spans.get(i).from() < to; i++) {
      Stall stall = spans.get(i).cause();
      longest = longest == null || stall.seconds() > longest.seconds() ? stall : longest;
    }
    return longest;
  }

  private int firstEndingAfter(double time) {
    int first = spans.size();
    while (first > 0 && spans.get(first - 1).to() > time) {
      first--;
    }
    return first;
  }
}
