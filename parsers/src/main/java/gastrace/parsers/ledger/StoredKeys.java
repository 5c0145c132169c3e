package gastrace.parsers.ledger;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.Fact;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The keys that the server may have stored. A signal or target data that arrives before its task is
 * acknowledged at once, and the task later runs under its key in a window that prints nothing. Such
 * work is known by being what the client did under a key that has had no answer.
 */
final class StoredKeys {
  private static final int MAX_WAITING = 256;

  /** {@code certain} unless the work may as well be something else's. */
  record Owner(KeyLedger key, boolean certain) {}

  private static final class Waiting {
    final KeyLedger key;

    /** Whether another player has waited for the same effect, in an order that nothing shows. */
    boolean contested;

    Waiting(KeyLedger key) {
      this.key = key;
    }
  }

  /** Oldest first. */
  private final List<Waiting> waiting = new ArrayList<>();

  void onAck(KeyLedger key) {
    waiting.removeIf(stored -> stored.key.isSettled());
    if (!key.isActivation()
        && key.player().client() != null
        && waiting.size() < MAX_WAITING
        && (key.opened == null || hasUnansweredAttempt(key))
        && waiting.stream().noneMatch(stored -> stored.key == key)) {
      waiting.add(new Waiting(key));
    }
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  /**
   * The stored key that a server's attempt was made under, if any. The step's own key is that of
   * the window that followed it in a log, or null.
   */
  @Nullable Owner ownerOf(Step work) {
    waiting.removeIf(stored -> stored.key.isSettled());
    KeyLedger window = work.key();
    if (work.attemptedEffect() == null || (window != null && awaits(window, work))) {
      return null;
    }
    boolean printed = work.event().hasClientKey() && !work.event().inferred().contains("key");
    Waiting first = null;
    Waiting disagreeing = null;
    for (Waiting stored : waiting) {
      if (printed && stored.key.number() != work.event().key()) {
        continue;
      }
      if (!awaits(stored.key, work)) {
        disagreeing = disagreeing == null && wouldAgree(stored.key, work) ? stored : disagreeing;
      } else if (first == null) {
        first = stored;
      } else if (first.key.player() != stored.key.player()) {
        first.contested = true;
        stored.contested = true;
      }
    }
    if (first == null) {
      return disagreeing == null ? null : new Owner(disagreeing.key, false);
    }
    boolean running = first.key.serverEndedAt() > work.time();
    return new Owner(
        first.key, printed || (!work.event().hasClientKey() && running && !first.contested));
  }

  private static boolean hasUnansweredAttempt(KeyLedger key) {
    for (Step step : key.steps()) {
      if (step.onClient() && awaits(key, step)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the client has made more such attempts in a key's tree than the server. */
  static boolean awaits(KeyLedger key, Step like) {
    return like.attemptedEffect() != null && key.clientSurplus(step -> isLike(step, like)) > 0;
  }

  /** An earlier guess that set the sides at odds may have been somebody else's work. */
  private static boolean wouldAgree(KeyLedger key, Step work) {
    return key.treeSteps().stream().anyMatch(step -> step.underStoredKey && isLike(step, work))
        && key.clientSurplus(step -> isLike(step, work) && isRefusal(step) == isRefusal(work)) > 0;
  }

  private static boolean isRefusal(Step attempt) {
    return attempt.fact() instanceof Fact.EffectBlocked;
  }

  /** Whether two attempts are at one effect and, where captures name it, one target. */
  private static boolean isLike(Step step, Step like) {
    return Objects.equals(like.attemptedEffect(), step.attemptedEffect())
        && (!step.stream().shows(Capability.TARGETS)
            || !like.stream().shows(Capability.TARGETS)
            || Objects.equals(step.event().actor(), like.event().actor()));
  }
}
