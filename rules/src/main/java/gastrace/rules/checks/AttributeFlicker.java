package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Mention;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.state.Flicker;
import gastrace.rules.engine.BySubject;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Reporter;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.Map;

/** A wrong value that shows while a prediction is exchanged for the server's result. */
public final class AttributeFlicker implements Rule {
  enum Why implements Cause {
    GAP(
        "the prediction was removed before the server's result came. Apply the effect inside the server's window, and keep the attribute on the actor that owns the key."),
    OVERLAP(
        "the server's result came before the ack, so it counted twice. Keep the attribute on the actor that owns the key, or smooth what the player sees."),
    UNKNOWN(
        "the prediction ended before its key caught up. See that the effect lasts longer than a round trip.");

    private final String fix;

    Why(String fix) {
      this.fix = fix;
    }

    @Override
    public String fix() {
      return fix;
    }
  }

  static final RuleInfo INFO =
      new RuleInfo(
          "attribute-flicker",
          "A wrong value shows while a prediction gives way to the server's result",
          Severity.NOTE,
          RuleInfo.Rank.FURTHER,
          Mention.Kind.ATTRIBUTE,
          Why.values());

  private static final class Figures {
    long flickers;
    float largest;
    double longest;
    double seconds;
  }

  private final BySubject<Figures> attributes = new BySubject<>(Figures::new);

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public String headline(String subject) {
    return subject + " showed a wrong value for a moment";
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
        .evidence(flicker.removal(), "the prediction of %s was removed", effect)
        .evidence(flicker.away(), "%s went to %s", attribute, wrong)
        .evidence(flicker.back(), "%s came back to %s", attribute, right)
        .submit(
            "%s showed %s in place of %s on %s for %s",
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
