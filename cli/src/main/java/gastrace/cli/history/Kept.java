package gastrace.cli.history;

import gastrace.parsers.model.Model;
import gastrace.parsers.model.Topic;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A topic of the model whose records the history keeps as rows. A row refers to events by index and
 * never holds a step or a ledger, which would keep much of the match alive.
 */
public final class Kept<T> {
  private interface Subscription<T> {
    void start(Model model, MatchRecorder match, List<T> rows);
  }

  private final Subscription<T> subscription;

  private Kept(Subscription<T> subscription) {
    this.subscription = subscription;
  }

  /** {@code toRow} returns null for a record that is not worth keeping. */
  public static <R, T> Kept<T> from(
      Topic<R> topic, BiFunction<R, MatchRecorder, @Nullable T> toRow) {
    return new Kept<>(
        (model, match, rows) ->
            model.on(
                topic,
                record -> {
                  T row = toRow.apply(record, match);
                  if (row != null) {
                    rows.add(row);
                  }
                }));
  }

  void start(Model model, MatchRecorder match, History history) {
    subscription.start(model, match, history.rows(this));
  }
}
