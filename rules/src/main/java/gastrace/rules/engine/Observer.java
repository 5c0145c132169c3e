package gastrace.rules.engine;

import gastrace.parsers.model.Model;
import java.util.function.Consumer;

/** Receives what an analysis produces while it runs. */
public interface Observer {
  /** Before a match's first event: the place to subscribe to its records. */
  default void onMatch(Model model) {}

  /** Each occurrence once, when it has been decided. */
  default void onFinding(Finding finding) {}

  /** One that only hears of findings. */
  static Observer of(Consumer<Finding> findings) {
    return new Observer() {
      @Override
      public void onFinding(Finding finding) {
        findings.accept(finding);
      }
    };
  }
}
