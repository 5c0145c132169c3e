package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.KeyCounter;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Recent;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A key that reaches another client, loses its slot in the ack ring, or is nested too deep. */
public final class KeyProtocol implements Rule {
  static final Cause FOREIGN_KEY =
      new Cause.Named(
          "foreign-key",
          "the engine sends a key back only to the connection that it came from. Pass the FPredictionKey that the RPC gave you, and do not rebuild or replicate its number.");
  static final Cause SLOT_OVERWRITTEN =
      new Cause.Named(
          "slot-overwritten",
          "the ring holds 32 acks, by key number. Open fewer windows between net updates, or raise the net update frequency of the component's owner.");
  static final Cause SERVER_KEY_IN_RING =
      new Cause.Named(
          "server-key-in-ring",
          "set AbilitySystem.PredictionKey.RepServerKeysAsAcknowledged to 0, which needs 5.4.2 or later, or raise the net update frequency of the component's owner.");
  static final Cause TOO_DEEP =
      new Cause.Named(
          "chain-too-deep",
          "look for abilities or events that trigger each other in a loop, and for a window opened for each target.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "two keys 32 apart share a slot of the ack ring, so open fewer windows between net updates. Also see that the server opens a window with the first key.");

  static final RuleInfo INFO =
      new RuleInfo(
          "key-protocol",
          "A key reaches another client, loses its slot in the ack ring, or is nested too deep",
          Severity.WARNING,
          RuleInfo.Rank.FURTHER,
          true,
          List.of(FOREIGN_KEY, SLOT_OVERWRITTEN, SERVER_KEY_IN_RING, TOO_DEEP, UNKNOWN));

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    Coverage client = sides.clientRecords(EventCategory.KEYS, EventCategory.EFFECTS);
    Coverage server = sides.serverRecords(EventCategory.KEYS, EventCategory.EFFECTS);
    Coverage both = client.and(server);
    if (client.state() == Coverage.State.NONE && server.state() == Coverage.State.NONE) {
      return both;
    } else if (!both.isFull()) {
      return Coverage.partial(both.reason());
    }
    return requireNonNull(sides.client()).fromLog() || requireNonNull(sides.server()).fromLog()
        ? Coverage.partial("logs show a nested key only if it does work")
        : Coverage.FULL;
  }

  @Override
  public Interest interest() {
    return Interest.of(
        Fact.KeyOpened.class,
        Fact.KeySent.class,
        Fact.KeyAcked.class,
        Fact.EffectApplied.class,
        Fact.ActorGone.class);
  }

  @Override
  public MatchListener watch(RuleContext context) {
    return new Watch(context);
  }

  /** The ability that a key works for, as a subject that is the same in the next match. */
  static String subject(KeyLedger key, String otherwise) {
    KeyLedger activation = key.activation();
    return activation != null && activation.ability() != null ? activation.ability() : otherwise;
  }

  private static final class Watch implements MatchListener {
    /** The distance from its root at which the engine raises an ensure for a key. */
    private static final int MAX_CHAIN = 20;

    /** What a server's effect and a client's copy have in common. A log names no actor. */
    private record Sent(@Nullable String actor, String effect, int key) {
      // Written out, because linking the generated ones slows every start.
      @Override
      public boolean equals(@Nullable Object other) {
        return other instanceof Sent that
            && key == that.key
            && effect.equals(that.effect)
            && Objects.equals(actor, that.actor);
      }

      @Override
      public int hashCode() {
        return 31 * (31 * Objects.hashCode(actor) + effect.hashCode()) + key;
      }
    }

    private final RuleContext context;
    private final AckSlots slots;
    private final Recent<Sent, Step> sent;
    private final IdentityHashMap<StreamState, KeyLedger> deepRoots = new IdentityHashMap<>();

    Watch(RuleContext context) {
      this.context = context;
      Timing timing = context.match().timing();
      this.sent = new Recent<>(timing::memory);
      this.slots = new AckSlots(context);
    }

    @Override
    public void onStep(Step step) {
      Fact fact = step.fact();
      if (fact instanceof Fact.KeyAcked && !step.stream().fromLog()) {
        slots.onAck(step);
      } else if (fact instanceof Fact.ActorGone && !step.onClient()) {
        slots.forget(step.event().actor());
      } else if (fact instanceof Fact.KeySent) {
        slots.onSend(step);
      } else if (fact instanceof Fact.KeyOpened opened
          && (opened.parent() > 0 || opened.root() > 0)) {
        findDeepChain(step, opened);
      } else if (fact instanceof Fact.EffectApplied applied
          && applied.hasHandle()
          && step.event().hasClientKey()) {
        if (!step.onClient()) {
          sent.add(sentOf(step, applied), step, step.time());
        } else if (applied.origin() == Origin.REPLICATED) {
          findForeignKey(step, applied);
        }
      }
    }

    private static Sent sentOf(Step step, Fact.EffectApplied applied) {
      return new Sent(
          step.stream().fromLog() ? null : step.event().actor(),
          applied.effect(),
          step.event().key());
    }

    private void findDeepChain(Step step, Fact.KeyOpened opened) {
      KeyLedger key = step.key();
      if (key == null) {
        return;
      }
      KeyLedger root = key.root();
      int distance =
          KeyCounter.distance(opened.root() > 0 ? opened.root() : root.number(), key.number());
      // Windows do not span frames: an older parent is a reused key, and not a deep chain.
      if (distance >= MAX_CHAIN
          && step.time() - root.openedAt() < Timing.LONGEST_FRAME
          && deepRoots.put(step.stream(), root) != root) {
        context
            .report(TOO_DEEP, subject(key, "key chain"), step)
            .evidence(root.opened(), "key " + root.number() + " opened the outermost window")
            .evidence(step, "key " + key.number() + " was made inside it")
            .submit(
                step.stream().name()
                    + " made "
                    + distance
                    + " keys inside the window of key "
                    + root.number());
      }
    }

    private void findForeignKey(Step copy, Fact.EffectApplied applied) {
      StreamState client = copy.stream();
      KeyLedger own = copy.key();
      Step original = null;
      for (Step step : sent.of(sentOf(copy, applied))) {
        KeyLedger key = step.key();
        if (key == null
            || step.ambiguous()
            || key.player() == client.player()
            || key.opened() == null) {
          return;
        }
        original = step;
      }
      // Unless a capture names the player, a key of this client's own may be the server's after
      // all.
      if (original == null
          || client.sharesLogWith(original.stream())
          || (own != null && (client.fromLog() || original.event().client() == null))) {
        return;
      }
      KeyLedger key = requireNonNull(original.key());
      Step opened = requireNonNull(key.opened());
      context
          .report(FOREIGN_KEY, applied.effect(), copy)
          .on(key)
          .given(client.completeness(EventCategory.KEYS, opened.time(), copy.time()))
          .suspectedIf(client.fromLog())
          .evidence(opened, opened.stream().name() + " made key " + key.number())
          .evidence(original, "the server applied " + applied.effect() + " under it")
          .evidence(copy, "the copy reached " + client.name() + " with the key still on it")
          .submit(
              client.name()
                  + " received key "
                  + key.number()
                  + ", which belongs to "
                  + opened.stream().name());
    }
  }
}
