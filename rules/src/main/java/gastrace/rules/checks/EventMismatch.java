package gastrace.rules.checks;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.ability.EventCounts;
import gastrace.parsers.model.ability.SwappedMontage;
import gastrace.parsers.model.key.LeftoverMontage;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.List;

/** An event or montage that the sides count differently, or a montage that outlives a rejection. */
public final class EventMismatch extends BuiltInRule {
  enum Why implements Cause {
    MORE_ON_SERVER(
        "the server can tick a client's animation twice, so an anim notify can fire twice."
            + " Tick Only Trigger Once on Wait Gameplay Event, or time the event with Wait Delay instead of a notify."),
    MORE_ON_CLIENT(
        "a dedicated server can skip animation notifies."
            + " Set the mesh's Visibility Based Anim Tick Option to Always Tick Pose and Refresh Bones, and the notify's Montage Tick Type to Branching Point."
            + " Or time the event with Wait Delay."),
    DIFFERENT_MONTAGE(
        "each side chose the montage for PlayMontageAndWait from its own state, such as a combo counter or a random number. Let the client choose:"
            + " trigger the ability with Send Gameplay Event to Actor, and put the choice in the payload's Event Magnitude."),
    MONTAGE_OUTLIVES_REJECTION(
        "a rejection stops only a montage that was played through the ability system. Replace Play Anim Montage, Play Montage or Montage_Play with PlayMontageAndWait."),
    UNKNOWN(
        "if the server should do this too, tick Trigger on Dedicated Server on the notify, and check the mesh's Visibility Based Anim Tick Option."
            + " If it is for the client only, exempt it in gastrace.json.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  private static final int CITED_ON_EACH_SIDE = 3;

  public EventMismatch() {
    super(
        new RuleInfo(
            "event-mismatch",
            "An event or montage happens more often on one side, or a montage outlives a rejection",
            Severity.WARNING,
            RuleInfo.Rank.FURTHER,
            null,
            Why.values()),
        "%s differed between a client and the server");
  }

  @Override
  public Coverage coverage(Sides sides) {
    EventCategory[] needed = {EventCategory.EVENTS, EventCategory.MONTAGES, EventCategory.KEYS};
    return sides.clientRecords(needed).and(sides.serverRecords(needed).orPartial());
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(EventCounts.UNEVEN, counts -> report(counts, out));
    model.on(SwappedMontage.ALL, swap -> report(swap, out));
    model.on(LeftoverMontage.ALL, left -> report(left, out));
  }

  private static void report(EventCounts counts, Reporter out) {
    boolean byClient = counts.at().onClient();
    Why side = byClient ? Why.MORE_ON_CLIENT : Why.MORE_ON_SERVER;
    Draft draft =
        out.finding(counts.shared() ? side : Why.UNKNOWN, counts.name(), counts)
            .noteIf(!counts.shared());
    for (List<Step> steps : List.of(counts.more(), counts.fewer())) {
      for (int i = Math.max(0, steps.size() - CITED_ON_EACH_SIDE); i < steps.size(); i++) {
        draft.evidence(
            steps.get(i),
            "%s on the %s, %s of %s",
            counts.name(),
            steps.get(i).onClient() ? "client" : "server",
            i + 1,
            steps.size());
      }
    }
    if (counts.run() != null && counts.fewer().isEmpty()) {
      draft.evidence(
          counts.twinStart(), "%s ran on the other side without it", counts.run().ability());
    }
    String more = Words.count(counts.more().size(), "time");
    String fewer = Words.count(counts.fewer().size(), "time");
    draft.submit(
        "%s happened %s on %s and %s on the server",
        counts.name(), byClient ? more : fewer, counts.client().name(), byClient ? fewer : more);
  }

  private static void report(SwappedMontage swap, Reporter out) {
    out.finding(Why.DIFFERENT_MONTAGE, swap.predicted(), swap)
        .noteIf(swap.mayBeMeant())
        .evidence(swap.at(), "the client played %s", swap.predicted())
        .evidence(swap.onServer(), "the server played %s", swap.actual())
        .submit(
            "%s played %s on %s and %s on the server",
            swap.run().ability(), swap.predicted(), swap.at().stream().name(), swap.actual());
  }

  private static void report(LeftoverMontage left, Reporter out) {
    KeyLedger key = left.key();
    out.finding(Why.MONTAGE_OUTLIVES_REJECTION, left.montage(), left)
        .evidence(left.at(), "%s started under key %s", left.montage(), key.number())
        .evidence(
            key.rolledBackBy(),
            "key %s was rolled back, and the montage kept playing",
            key.number())
        .verdictOf(key.serverVerdict() == null ? null : key)
        .submit(
            "%s was still playing on %s, %s after the server rejected prediction key %s",
            left.montage(),
            left.at().stream().name(),
            Words.duration(left.seconds()),
            key.number());
  }
}
