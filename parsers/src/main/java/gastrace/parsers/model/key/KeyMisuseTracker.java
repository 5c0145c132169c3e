package gastrace.parsers.model.key;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.KeyCounter;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import gastrace.parsers.model.Recent;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds keys that are nested too deep, or that reach a client that did not make them. */
final class KeyMisuseTracker {
  /** The distance from its root at which the engine raises an ensure for a key. */
  private static final int MAX_CHAIN = 20;

  private final Outlet<DeepChain> chains;
  private final Outlet<ForeignKey> foreign;
  private final Attachment<KeyLedger> lastDeepRoot = new Attachment<>();

  /** The server's lasting effects, by the number of their key. */
  private final Recent<Integer, Step> sent;

  KeyMisuseTracker(Model model) {
    chains = model.outlet(DeepChain.ALL);
    foreign = model.outlet(ForeignKey.ALL);
    sent = new Recent<>(model.match().timing()::memory);
    model.on(Fact.KeyOpened.class, this::onOpened);
    model.on(Fact.EffectApplied.class, this::onApplied);
  }

  private void onOpened(Step step, Fact.KeyOpened opened) {
    KeyLedger key = step.key();
    if (key == null || (opened.parent() <= 0 && opened.root() <= 0)) {
      return;
    }
    KeyLedger root = key.root();
    int distance =
        KeyCounter.distance(opened.root() > 0 ? opened.root() : root.number(), key.number());
    // Windows do not span frames: an older parent is a reused key, and not a deep chain.
    if (distance >= MAX_CHAIN
        && step.time() - root.openedAt() < Timing.LONGEST_FRAME
        && lastDeepRoot.get(step.stream()) != root) {
      lastDeepRoot.set(step.stream(), root);
      chains.publish(new DeepChain(key, step, distance));
    }
  }

  private void onApplied(Step step, Fact.EffectApplied applied) {
    if (!applied.hasHandle() || !step.event().hasClientKey()) {
      return;
    } else if (!step.onClient()) {
      sent.add(step.event().key(), step, step.time());
    } else if (applied.origin() == Origin.REPLICATED) {
      findForeignKey(step, applied.effect());
    }
  }

  private void findForeignKey(Step copy, String effect) {
    StreamState client = copy.stream();
    Step original = null;
    for (Step step : sent.of(copy.event().key())) {
      if (effect.equals(step.attemptedEffect()) && Objects.equals(targetOf(step), targetOf(copy))) {
        KeyLedger key = step.key();
        if (key == null
            || step.ambiguous()
            || key.player() == client.player()
            || key.opened() == null) {
          return;
        }
        original = step;
      }
    }
    if (original == null || client.sharesLogWith(original.stream())) {
      return;
    }
    // Unless a capture names the player, the server may have meant this client's key of that
    // number.
    boolean showsKeys = client.shows(Capability.EVERY_KEY);
    if (copy.key() == null || (showsKeys && original.event().client() != null)) {
      KeyLedger key = requireNonNull(original.key());
      Step opened = requireNonNull(key.opened());
      Completeness basis = client.completeness(EventCategory.KEYS, opened.time(), copy.time());
      foreign.publish(
          new ForeignKey(
              key,
              effect,
              opened,
              original,
              copy,
              basis.worse(showsKeys ? Completeness.COMPLETE : Completeness.UNCERTAIN)));
    }
  }

  private static @Nullable String targetOf(Step step) {
    return step.stream().shows(Capability.TARGETS) ? step.event().actor() : null;
  }
}
