package gastrace.cli.gate;

import gastrace.parsers.model.Model;
import java.io.IOException;

/** Hears of an analysis as it runs. */
public interface Listener {
  /** Before each pass. An analysis may start again, and then only its last pass counts. */
  default void restart() throws IOException {}

  /** Before a match's first event, for one that wants more than findings. */
  default void onMatch(Model model) {}

  /** Each occurrence, as it is decided. */
  default void occurrence(Reported reported) throws IOException {}
}
