package gastrace.cli.follow;

import gastrace.parsers.event.DecodeOptions;
import gastrace.parsers.event.Decoder;
import gastrace.parsers.event.Eldest;
import gastrace.parsers.input.NamePattern;
import gastrace.parsers.ledger.LineWindow;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.unreal.GameLineDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the lines that {@code --context} asks for as they arrive, since a pipe cannot be read
 * again.
 */
final class LiveContext {
  private static final int MAX_LOGS = 128;

  private final List<NamePattern> categories;
  private final Map<String, LineWindow> byProcess = new LinkedHashMap<>();

  LiveContext(List<NamePattern> categories) {
    this.categories = categories;
  }

  /** Takes one process's lines; null if none are wanted. */
  @Nullable Decoder reader(DecodeOptions log) {
    if (categories.isEmpty()) {
      return null;
    }
    LineWindow window = new LineWindow();
    byProcess.put(log.process(), window);
    Eldest.trim(byProcess, MAX_LOGS);
    return new GameLineDecoder(log.path(), false, this::isWanted, window::add);
  }

  private boolean isWanted(String category) {
    return categories.stream().anyMatch(pattern -> pattern.matches(category));
  }

  void showTo(Match match) {
    if (!categories.isEmpty()) {
      match.nearby().listenTo(header -> byProcess.get(header.process()));
    }
  }
}
