package gastrace.parsers.unreal;

import static java.nio.charset.StandardCharsets.UTF_8;

import gastrace.parsers.event.Decoder;
import gastrace.parsers.event.GameLine;
import gastrace.parsers.event.Tally;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads lines as text, on the clock that {@link LogDecoder} gives their events. */
public final class GameLineDecoder implements Decoder {
  private final LinePrefix prefix = new LinePrefix();
  private final LogClock clock = new LogClock();
  private final Tally tally;
  private final boolean capture;
  private final Predicate<String> categories;
  private final Consumer<GameLine> out;
  private @Nullable String category;
  private double stamp = Double.NaN;

  /** {@code categories} is asked about an empty name for a line that has none. */
  public GameLineDecoder(
      String path, boolean capture, Predicate<String> categories, Consumer<GameLine> out) {
    this.tally = new Tally(path, capture);
    this.capture = capture;
    this.categories = categories;
    this.out = out;
  }

  @Override
  public void line(byte[] bytes, int start, int end, long number) {
    tally.countLine();
    if (!capture) {
      readPrefix(bytes, start, end);
    }
    if (categories.test(Objects.requireNonNullElse(category, ""))) {
      String text = capture ? new String(bytes, start, end - start, UTF_8) : prefix.labelledText();
      out.accept(new GameLine(number, clock.now(), stamp, category, GameLine.withoutSecrets(text)));
    }
  }

  /** The later lines of a long message have no prefix, and keep its time and category. */
  private void readPrefix(byte[] bytes, int start, int end) {
    prefix.parse(bytes, start, end);
    if (prefix.hasTime()) {
      clock.read(prefix);
      stamp = prefix.stamp();
    }
    String named = prefix.categoryName();
    if (prefix.hasTime() || (named != null && (named.startsWith("Log") || !clock.isRunning()))) {
      category = named;
    }
  }

  /** Nothing is held back. */
  @Override
  public void flush() {}

  @Override
  public void finish() {}

  @Override
  public Tally tally() {
    return tally;
  }
}
