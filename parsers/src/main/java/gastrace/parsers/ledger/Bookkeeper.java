package gastrace.parsers.ledger;

import gastrace.parsers.event.AssetNames;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.Event;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.KeyCounter;
import gastrace.parsers.event.Origin;
import gastrace.parsers.event.WarningKind;
import org.jspecify.annotations.Nullable;

/** Enters each event in the ledger of its key. */
final class Bookkeeper {
  /** Far past the depth at which the engine raises an ensure; bounds the walks of a tree. */
  private static final int MAX_TREE_KEYS = 128;

  /** How many keys in a row one window may make without a line. */
  private static final int UNPRINTED_KEYS = 4;

  private final Settler settler;
  private final Cascades cascades;
  private final KeyTotals totals;

  Bookkeeper(Settler settler, KeyTotals totals) {
    this.settler = settler;
    this.totals = totals;
    this.cascades = new Cascades(settler::resolved);
  }

  /** The key that an event names. Null for a late mention of one that is no longer known. */
  @Nullable KeyLedger keyOf(Player player, Event event, double time) {
    KeyLedger key = player.keys.find(event.key());
    if (key != null && !startsAnother(key, event)) {
      return key;
    } else if (key == null && onlyRefersBack(event)) {
      return sweptWith(player, event);
    }
    boolean evicted = key == null && !makesKey(event) && player.keys.wasForgotten(event.key());
    return open(player, event, event.key(), time, evicted);
  }

  /**
   * A shot's target data has a key that no line prints until the engine sweeps it up with the
   * shot's.
   */
  private static @Nullable KeyLedger sweptWith(Player player, Event event) {
    KeyLedger before =
        event.fact() instanceof Fact.EngineWarning warning
                && warning.kind() == WarningKind.STALE_KEY
            ? player.keys.find(KeyCounter.after(event.key(), -1))
            : null;
    return before != null && before.isActivation() && before.catchUp != KeyLedger.CatchUp.DIRECT
        ? before
        : null;
  }

  private KeyLedger open(Player player, Event event, int number, double time, boolean evicted) {
    KeyLedger key = player.keys.open(number, time, !evicted);
    key.evicted = evicted;
    key.counted = evicted;
    settler.opened(key, event);
    return key;
  }

  private static boolean makesKey(Event event) {
    Fact fact = event.fact();
    return fact instanceof Fact.KeyOpened
        || fact instanceof Fact.AbilityActivated
        || Fact.isVerdict(fact);
  }

  /**
   * A number comes round again sooner than the counter wraps when a trace has gaps or mixes
   * clients.
   */
  private static boolean startsAnother(KeyLedger key, Event event) {
    Fact fact = event.fact();
    if (event.stream().isClient()) {
      Step first =
          fact instanceof Fact.KeyOpened
              ? key.opened
              : fact instanceof Fact.AbilityActivated ? key.activated : null;
      return first != null
          && first.event().frame() != event.frame()
          && (key.isResolved() || key.isSettled());
    }
    Step verdict = key.serverVerdict;
    return verdict != null
        && key.player().client() == null
        && (fact instanceof Fact.AbilityRejected
            || (fact instanceof Fact.AbilityAccepted && verdict.event().frame() != event.frame()));
  }

  /** Whether an event only looks back at its key, which may be long settled. */
  static boolean onlyRefersBack(Event event) {
    Fact fact = event.fact();
    return fact instanceof Fact.AbilityEnded
        || fact instanceof Fact.EffectRemoved
        || fact instanceof Fact.MontageStopped
        || (fact instanceof Fact.EngineWarning warning
            && warning.kind() != WarningKind.UNSENT_KEY
            && warning.kind() != WarningKind.UNSENT_EMPTY_KEY)
        || Fact.isCopy(fact)
        || (fact instanceof Fact.CuePlayed played
            && (played.origin() != Origin.PREDICTED || played.event() == CueEvent.REMOVED))
        || (fact instanceof Fact.CueSent sent && sent.event() == CueEvent.REMOVED);
  }

  void enter(KeyLedger key, Step step) {
    boolean refersBack = onlyRefersBack(step.event());
    if (step.onClient()) {
      enterClient(key, step, refersBack);
    } else if (!step.ambiguous()) {
      enterServer(key, step);
    }
    Cascades.findRejectedParent(key);
    if (!refersBack && !(key.isSettled() && step.fact() instanceof Fact.KeyCaughtUp)) {
      settler.touch(key, step.time());
    }
    if (!key.isSettled()) {
      key.add(step);
    }
    totals.count(key);
  }

  private void enterClient(KeyLedger key, Step step, boolean refersBack) {
    Event event = step.event();
    Fact fact = step.fact();
    boolean receipt =
        fact instanceof Fact.KeyCaughtUp
            || fact instanceof Fact.KeyRejected
            || Fact.isVerdict(fact);
    if (key.opened == null && !refersBack && !receipt && !key.isResolved()) {
      key.opened = step;
      key.player().keys.pending.add(key);
      KeyLedger latest = key.player().lastActivation();
      key.actorBefore = latest == null ? null : latest.actor();
      boolean inItsWindow =
          latest != null
              && latest.activated != null
              && latest.activated.inFrameOf(step)
              && fact instanceof Fact.KeyOpened opened
              && opened.root() > 0;
      key.continues = inItsWindow ? latest : key.player().running(null);
    }
    if (event.actor() != null
        && (fact instanceof Fact.KeyOpened || fact instanceof Fact.OfAbility)) {
      key.actor = event.actor();
    }
    if (fact instanceof Fact.OfAbility named) {
      enterClientAbility(key, step, named);
    } else if (fact instanceof Fact.KeyOpened opened) {
      link(key, step, opened.parent() > 0 ? opened.parent() : opened.root());
    } else if (fact instanceof Fact.KeySent) {
      key.sent = key.sent == null ? step : key.sent;
    } else if (fact instanceof Fact.KeyRejected) {
      measureTrip(key, step, true);
      cascades.reject(key, step);
    } else if (fact instanceof Fact.KeyCaughtUp) {
      adoptUnprinted(key, step);
      measureTrip(key, step, false);
      cascades.catchUp(key, step);
    } else if (fact instanceof Fact.EffectRemoved && !key.isResolved()) {
      followRelative(key, step);
    }
  }

  private void enterClientAbility(KeyLedger key, Step step, Fact.OfAbility fact) {
    name(key, fact);
    if (fact instanceof Fact.AbilityActivated) {
      key.activated = step;
      key.continues = null;
      key.player().started(key);
    } else if (fact instanceof Fact.AbilityEnded) {
      key.ended = true;
    } else if (fact instanceof Fact.TargetData) {
      key.sent = key.sent == null ? step : key.sent;
      if (fact.ability() != null && !key.isActivation()) {
        key.continues = key.player().running(fact.ability());
      }
    } else if (key.heardVerdict == null && !(fact instanceof Fact.AbilityCommitted)) {
      key.heardVerdict = step;
      measureTrip(key, step, true);
      if (fact instanceof Fact.AbilityRejected rejected) {
        key.reason = key.reason == null ? rejected.reason() : key.reason;
        cascades.reject(key, step);
      }
    }
  }

  /** A verdict names the class, whose own number an instance's name does not show. */
  private static void name(KeyLedger key, Fact.OfAbility fact) {
    String named = fact.ability();
    boolean verdict = Fact.isVerdict(fact);
    if (key.ability == null
        || (verdict
            && named != null
            && AssetNames.withoutInstanceNumber(named).equals(key.ability))) {
      key.ability = named;
    }
  }

  /**
   * An ack waits for a net update, so it times the trip only for a writer that cannot hear
   * verdicts.
   */
  private static void measureTrip(KeyLedger key, Step answer, boolean isVerdict) {
    Player player = key.player();
    player.hearsVerdicts |= answer.fact() instanceof Fact.AbilityAccepted;
    if (key.opened != null && key.serverVerdict != null) {
      player.timedOnServer(isVerdict);
    }
    if (key.opened != null
        && answer.stream().isTimed()
        && key.reachedTheWire()
        && player.clock().stallIn(key.opened.time(), answer.time()) == null
        && (answer.fact() instanceof Fact.OfAbility
            || (!player.hearsVerdicts
                && !key.isResolved()
                && (isVerdict || key.activated != null || key.sent != null)))) {
      player.observeTrip(answer.time() - key.opened.time());
    }
  }

  private void link(KeyLedger key, Step step, int parentNumber) {
    if (parentNumber <= 0
        || parentNumber == key.number()
        || key.parent != null
        || !key.children().isEmpty()) {
      return;
    }
    KeyLedger parent = key.player().keys.find(parentNumber);
    if (parent == null) {
      // The outer key of a batch shows only as the base of its child.
      parent =
          open(
              key.player(),
              step.event(),
              parentNumber,
              step.time(),
              key.player().keys.wasForgotten(parentNumber));
      totals.count(parent);
    }
    if (parent.keyTree().size() < MAX_TREE_KEYS) {
      parent.adopt(key);
    }
  }

  /**
   * A log prints one sent key for each chain. So a key that first shows at its ack, such as that of
   * a shot's target data, was made in the window of the root just before it.
   */
  private void adoptUnprinted(KeyLedger key, Step ack) {
    if (key.opened != null
        || key.isActivation()
        || key.isResolved()
        || ack.stream().shows(Capability.EVERY_KEY)) {
      return;
    }
    for (int back = 1; back <= UNPRINTED_KEYS; back++) {
      KeyLedger earlier = key.player().keys.find(KeyCounter.after(key.number(), -back));
      if (earlier != null && earlier.opened != null) {
        if (!earlier.isSettled()
            && earlier.keyTree().stream().anyMatch(member -> member.sent != null)) {
          link(key, ack, earlier.isActivation() ? earlier.number() : earlier.root().number());
        }
        return;
      }
    }
  }

  private void followRelative(KeyLedger key, Step removal) {
    for (KeyLedger relative : key.keyTree()) {
      Step resolution = relative.resolvedBy();
      if (resolution != null && resolution.inFrameOf(removal) && !key.isResolved()) {
        cascades.follow(key, resolution);
      }
    }
  }

  private static void enterServer(KeyLedger key, Step step) {
    Fact fact = step.fact();
    key.onServer = true;
    key.player().seenOnServer();
    if (fact instanceof Fact.KeyAcked && key.acked == null) {
      key.acked = step;
    } else if (fact instanceof Fact.OfAbility named) {
      name(key, named);
      key.actor = key.actor == null ? step.event().actor() : key.actor;
      if (fact instanceof Fact.AbilityEnded || fact instanceof Fact.AbilityRejected) {
        key.serverEndedAt = Math.min(key.serverEndedAt, step.time());
      }
      if (fact instanceof Fact.AbilityRejected rejected) {
        key.serverVerdict = step;
        key.reason = rejected.reason() != null ? rejected.reason() : key.reason;
        key.check = rejected.check();
      } else if (key.serverVerdict == null
          && (fact instanceof Fact.AbilityAccepted || fact instanceof Fact.AbilityActivated)) {
        key.serverVerdict = step;
      }
    }
  }
}
