package gastrace.parsers.load;

import gastrace.parsers.event.Decoder;
import gastrace.parsers.event.GameLine;
import gastrace.parsers.unreal.GameLineDecoder;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A cursor over the text of a lane's lines, apart from the pass that analyses them. */
public final class GameLines implements AutoCloseable {
  private final Lines lines;
  private final Decoder decoder;
  private @Nullable GameLine read;
  private boolean more = true;

  GameLines(Lines lines, String path, boolean capture, Predicate<String> categories) {
    this.lines = lines;
    this.decoder = new GameLineDecoder(path, capture, categories, line -> read = line);
  }

  /** Null at the end. */
  public @Nullable GameLine next() {
    read = null;
    while (more && read == null) {
      more = lines.feed(decoder);
    }
    return read;
  }

  @Override
  public void close() {
    lines.close();
  }
}
