package gastrace.parsers.model.effect;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import org.jspecify.annotations.Nullable;

/** Finds the effects that one side refused, and what was different there. */
final class RefusalTracker {
  private final Outlet<Refusal> refusals;
  private final Outlet<String> tried;
  private final UnclaimedWork unclaimed;
  private final BlockingTags tags;
  private final BlockingEffects effects;

  RefusalTracker(Model model) {
    refusals = model.outlet(Refusal.ALL);
    tried = model.outlet(Refusal.TRIED_ON_BOTH_SIDES);
    unclaimed = model.tracker(UnclaimedWork.class, UnclaimedWork::new);
    tags = new BlockingTags(model.match());
    effects = new BlockingEffects(model.match());
    model.on(AttemptTracker.KEYS, settled -> settled.attempts().forEach(this::compare));
  }

  private void compare(Attempts attempts) {
    Dispute dispute = Dispute.in(attempts);
    boolean guessed = dispute == null || dispute.onServer().ambiguous();
    if (guessed) {
      dispute = withoutKey(attempts);
    }
    if (dispute != null || (attempts.onClient() > 0 && attempts.onServer() > 0)) {
      tried.publish(attempts.effect());
    }
    KeyLedger key = dispute == null ? null : dispute.applied().key();
    if (dispute == null || key == null || key.isRefused()) {
      return;
    }
    KeyLedger activation = key.activation();
    if (activation == null && !guessed) {
      activation = requireNonNull(dispute.blocked().key()).activation();
    }
    Refusal.Blocker blocker = blockerOf(dispute);
    Completeness basis =
        dispute
            .completeness(EventCategory.EFFECTS, 0)
            .worse(blocker.basis())
            .uncertainIf(guessed)
            .uncertainIf(dispute.applied().stream().sharesLogWith(dispute.blocked().stream()));
    refusals.publish(
        new Refusal(
            dispute.applied(),
            dispute.blocked(),
            activation != null ? activation : key,
            blocker,
            basis));
  }

  /** A log's refusal prints no key, and the lines around it do not always show whose it is. */
  private @Nullable Dispute withoutKey(Attempts attempts) {
    if (attempts.target() != null
        || attempts.clientApplied().isEmpty()
        || !attempts.serverApplied().isEmpty()
        || !attempts.serverBlocked().stream().allMatch(Step::ambiguous)) {
      return null;
    }
    Step prediction = Attempts.last(attempts.clientApplied());
    Step stray = unclaimed.onlyRefused(prediction, attempts.effect());
    return stray != null
            && stray.fact() instanceof Fact.EffectBlocked block
            && requireNonNull(prediction.key()).reachedTheWire()
        ? new Dispute(prediction, stray, block)
        : null;
  }

  private Refusal.Blocker blockerOf(Dispute dispute) {
    return switch (dispute.block().kind()) {
      case CHANCE, IMMUNITY, CUSTOM_REQUIREMENT, STACKING, STACK_LIMIT, REMOVAL_TAGS ->
          Refusal.Blocker.NOT_SEEN;
      default ->
          dispute.both(stream -> stream.shows(Capability.TAGS_AND_EVENTS))
              ? tags.explain(dispute)
              : effects.explain(dispute);
    };
  }
}
