package gastrace.rules.checks;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.effect.Cooldown;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.BySubject;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.Map;
import java.util.Objects;

/** A cooldown that holds a client for much longer than its duration. */
public final class StretchedCooldown extends BuiltInRule {
  enum Why implements Cause {
    REMOVAL_NOT_PREDICTED(
        "the client waits until the server's cooldown effect ends, which is a round trip later than its own. For a rate of fire, drop the Cooldown Gameplay Effect Class:"
            + " keep one ability running, and time the shots with Wait Delay."),
    LATE_UPDATE(
        "the end of the cooldown took much more than a round trip to replicate."
            + " Raise Net Update Frequency on the owner of the Ability System Component (a Player State has 1 by default), and look for packet loss."),
    UNKNOWN(
        "the client waits until the server's cooldown effect ends. For a short cooldown, drop the Cooldown Gameplay Effect Class:"
            + " keep one ability running, and time the repeats with Wait Delay.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  /** Every cooldown is a round trip too long. It is worth a note from this share of it. */
  private static final double NOTABLE_SHARE = 0.25;

  /** Two frames, in seconds. */
  private static final double LEAST_STRETCH = 0.034;

  private static final class Figures {
    long uses;
    double configured;
    double held;
    double longest;
  }

  private final BySubject<Figures> abilities = new BySubject<>(Figures::new);

  public StretchedCooldown() {
    super(
        new RuleInfo(
            "stretched-cooldown",
            "A cooldown lasts much longer on the client than its duration",
            Severity.NOTE,
            RuleInfo.Rank.FURTHER,
            Mention.Kind.ABILITY,
            Why.values()),
        "The cooldown of %s lasted too long on a client");
  }

  @Override
  public Coverage coverage(Sides sides) {
    StreamState client = sides.client();
    if (!sides.clientShows(Capability.EFFECT_KEYS).isFull()) {
      return Coverage.none("a log before 5.4 does not show the arrival of a replicated effect");
    } else if (client != null && !client.isTimed()) {
      return Coverage.none(client.name() + " has no times");
    }
    Coverage recorded = sides.clientRecords(EventCategory.KEYS, EventCategory.EFFECTS);
    return sides.clientShows(Capability.TAGS_AND_EVENTS).isFull()
        ? recorded
        : recorded.and(Coverage.partial("a log shows a cooldown only by the name of its effect"));
  }

  @Override
  public Map<String, String> remarks() {
    return abilities.describe(
        (ability, all) ->
            "over %s, the cooldown of %s averaged %s on the client instead of %s; the longest was %s"
                .formatted(
                    Words.count(all.uses, "use"),
                    ability,
                    Words.duration(all.held / all.uses),
                    Words.duration(all.configured / all.uses),
                    Words.duration(all.longest)));
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(Cooldown.ENDED, ended -> out.unlessExplained(ended.key(), () -> judge(ended, out)));
  }

  private void judge(Cooldown cooldown, Reporter out) {
    String ability = Objects.requireNonNullElse(Words.ability(cooldown.key()), cooldown.effect());
    Figures figures = abilities.of(ability);
    figures.uses++;
    figures.configured += cooldown.configured();
    figures.held += cooldown.held();
    figures.longest = Math.max(figures.longest, cooldown.held());
    if (cooldown.stretch() < Math.max(LEAST_STRETCH, NOTABLE_SHARE * cooldown.configured())) {
      return;
    }
    Why why =
        switch (cooldown.delay()) {
          case ROUND_TRIP -> Why.REMOVAL_NOT_PREDICTED;
          case LONGER -> Why.LATE_UPDATE;
          case NOT_MEASURED -> Why.UNKNOWN;
        };
    out.finding(why, ability, cooldown)
        .oncePerSubject()
        .evidence(
            cooldown.at(),
            "the client predicted %s%s",
            cooldown.effect(),
            Words.under(cooldown.key()))
        .evidence(cooldown.onServer(), "the server started its cooldown")
        .evidence(cooldown.end(), "the end of the server's cooldown replicated to the client")
        .submit(
            "The cooldown of %s lasted %s on %s instead of %s%s",
            ability,
            Words.duration(cooldown.held()),
            cooldown.at().stream().name(),
            cooldown.estimated() ? "about " : "",
            Words.duration(cooldown.configured()));
  }
}
