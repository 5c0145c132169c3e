package gastrace.parsers.model.effect;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.Outlet;
import java.util.Objects;

/** Finds the effects that one side refused, and what was different there. */
final class RefusalTracker {
  private final Outlet<Refusal> refusals;
  private final Outlet<String> tried;
  private final BlockingTags tags;
  private final BlockingEffects effects;

  RefusalTracker(Model model) {
    refusals = model.outlet(Refusal.ALL);
    tried = model.outlet(Refusal.TRIED_ON_BOTH_SIDES);
    tags = new BlockingTags(model.match());
    effects = new BlockingEffects(model.match());
    model.on(AttemptTracker.KEYS, settled -> settled.attempts().forEach(this::compare));
  }

  private void compare(Attempts attempts) {
    if (attempts.onClient() == 0 || attempts.onServer() == 0) {
      return;
    }
    tried.publish(attempts.effect());
    Dispute dispute = Dispute.in(attempts);
    KeyLedger key = dispute == null ? null : dispute.applied().key();
    if (dispute == null || key == null || key.isRefused() || dispute.onServer().ambiguous()) {
      return;
    }
    KeyLedger activation = key.activation();
    if (activation == null) {
      activation =
          Objects.requireNonNullElse(requireNonNull(dispute.blocked().key()).activation(), key);
    }
    Refusal.Blocker blocker = blockerOf(dispute);
    Completeness basis =
        dispute
            .completeness(EventCategory.EFFECTS, 0)
            .worse(blocker.basis())
            .uncertainIf(dispute.applied().stream().sharesLogWith(dispute.blocked().stream()));
    refusals.publish(new Refusal(dispute.applied(), dispute.blocked(), activation, blocker, basis));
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
