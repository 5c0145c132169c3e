package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.state.Flicker;
import gastrace.rules.engine.BuiltInRule;
import gastrace.rules.engine.BySubject;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import gastrace.rules.wording.KeyAdvice;
import java.util.Map;

/** A wrong value that shows while a prediction is exchanged for the server's result. */
public final class AttributeFlicker extends BuiltInRule {
  enum Why implements Cause {
    GAP(
        "the client removed its predicted effect before the server's value replicated."
            + " Have the server apply the effect at the same point as the client, with no Wait Delay or timer between, and keep the Attribute Set on the actor that has the Ability System Component."),
    OVERLAP(
        "the server's value replicated while the client still had its predicted effect, so the change counted twice. For an effect on another actor,"
            + KeyAdvice.SERVER_ONLY),
    UNKNOWN(
        "the predicted effect ended before the server answered. Make its Duration Magnitude longer than a round trip, and search for client code that removes it.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  private static final class Figures {
    long flickers;
    float largest;
    double longest;
    double seconds;
  }

  private final BySubject<Figures> attributes = new BySubject<>(Figures::new);

  public AttributeFlicker() {
    super(
        new RuleInfo(
            "attribute-flicker",
            "A wrong value shows while the server's result replaces a predicted effect",
            Severity.NOTE,
            RuleInfo.Rank.FURTHER,
            Mention.Kind.ATTRIBUTE,
            Why.values()),
        "%s showed a wrong value for a moment");
  }

  @Override
  public Coverage coverage(Sides sides) {
    StreamState client = sides.client();
    if (client != null && !client.isTimed()) {
      return Coverage.none(client.name() + " has no times");
    } else if (sides.clientShows(Capability.TARGETS).isFull()) {
      return sides.clientRecords(
          EventCategory.KEYS, EventCategory.EFFECTS, EventCategory.ATTRIBUTES);
    }
    return sides
        .clientShows(Capability.EFFECT_KEYS)
        .and(sides.clientRecords(EventCategory.KEYS, EventCategory.EFFECTS))
        .and(Coverage.partial("a log does not say whose attribute a line is about"));
  }

  @Override
  public Map<String, String> remarks() {
    return attributes.describe(
        (attribute, all) ->
            "%s flickered %s, by up to %s, for %s on average and %s at most"
                .formatted(
                    attribute,
                    Words.count(all.flickers, "time"),
                    Words.value(all.largest),
                    Words.duration(all.seconds / all.flickers),
                    Words.duration(all.longest)));
  }

  @Override
  public void subscribe(Model model, Reporter out) {
    model.on(
        Flicker.ALL, flicker -> out.unlessExplained(flicker.key(), () -> report(flicker, out)));
  }

  private void report(Flicker flicker, Reporter out) {
    String attribute = flicker.attribute();
    Figures figures = attributes.of(attribute);
    figures.flickers++;
    figures.largest = Math.max(figures.largest, Math.abs(flicker.wrong() - flicker.right()));
    figures.longest = Math.max(figures.longest, flicker.seconds());
    figures.seconds += flicker.seconds();
    String wrong = Words.value(flicker.wrong());
    String right = Words.value(flicker.right());
    String effect = requireNonNull(flicker.removal().effect()).name();
    out.finding(diagnose(flicker), attribute, flicker)
        .evidence(flicker.key().acked(), "the server acknowledged key %s", flicker.key().number())
        .evidence(flicker.removal(), "the client removed its predicted %s", effect)
        .evidence(flicker.away(), "%s went to %s", attribute, wrong)
        .evidence(flicker.back(), "%s came back to %s", attribute, right)
        .submit(
            "%s showed %s instead of %s on %s for %s",
            attribute,
            wrong,
            right,
            flicker.away().stream().name(),
            Words.duration(flicker.seconds()));
  }

  private static Why diagnose(Flicker flicker) {
    if (!flicker.isAtAnswer()) {
      return Why.UNKNOWN;
    }
    return flicker.away().inFrameOf(flicker.removal()) ? Why.GAP : Why.OVERLAP;
  }
}
