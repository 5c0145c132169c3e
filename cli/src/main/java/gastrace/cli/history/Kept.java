package gastrace.cli.history;

import gastrace.parsers.model.Model;
import gastrace.parsers.model.Topic;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A topic of the model whose records the history keeps as rows. A row refers to events by index and
 * never holds a step or a ledger, which would keep much of the match alive.
 */
public interface Kept<T> {
  void start(Model model, MatchRecorder match, List<T> rows);

  /** {@code toRow} returns null for a record that is not worth keeping. */
  static <R, T> Kept<T> from(Topic<R> topic, BiFunction<R, MatchRecorder, @Nullable T> toRow) {
    return (model, match, rows) ->
        model.on(
            topic, record -> Optional.ofNullable(toRow.apply(record, match)).ifPresent(rows::add));
  }
}
