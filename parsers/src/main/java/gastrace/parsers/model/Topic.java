package gastrace.parsers.model;

import java.util.function.Consumer;
import java.util.function.Function;

/** A series of records that can be subscribed to. Each is a constant of the record's type. */
@SuppressWarnings("UnusedTypeParameter") // It ties a subscriber to the type of the records.
public final class Topic<R> {
  private final Consumer<Model> start;

  private Topic(Consumer<Model> start) {
    this.start = start;
  }

  /** A topic that this tracker publishes. */
  public static <R, T> Topic<R> from(Class<T> tracker, Function<Model, T> constructor) {
    return new Topic<>(model -> model.tracker(tracker, constructor));
  }

  void start(Model model) {
    start.accept(model);
  }
}
