package gastrace.parsers.model.state;

import gastrace.parsers.model.Tolerance;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the values that end an attribute's frames leave a level and return to it.
 *
 * @param <F> what the caller knows of a frame
 */
public final class FlickerDetector<F> {
  private final Tolerance tolerance;
  private final BiPredicate<F, F> accept;

  /** At the end of the last frame, and before the last move. NaN is unknown. */
  private float shown = Float.NaN, left = Float.NaN;

  private @Nullable F away;

  /** {@code accept} gets the frames away and back, and says whether they count as a flicker. */
  public FlickerDetector(Tolerance tolerance, BiPredicate<F, F> accept) {
    this.tolerance = tolerance;
    this.accept = accept;
  }

  /** {@code frame} is null if it reported no value, so that this one is only carried over. */
  public void endFrame(@Nullable F frame, float value) {
    float from = shown;
    shown = value;
    if (frame != null && !isAt(from)) {
      // The way back from one flicker is not the start of another.
      away = away != null && isAt(left) && accept.test(away, frame) ? null : frame;
      left = from;
    }
  }

  /** For a value that does not go on from the last one. */
  void restart() {
    shown = Float.NaN;
    away = null;
  }

  private boolean isAt(float level) {
    return !Float.isNaN(level) && tolerance.agree(level, shown);
  }
}
