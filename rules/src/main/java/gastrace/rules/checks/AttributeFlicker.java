package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.Interest;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.MatchListener;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.rules.engine.Cause;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Rule;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Severity;
import gastrace.rules.engine.Sides;
import gastrace.rules.engine.Words;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A wrong value that shows while a prediction is exchanged for the server's result. */
public final class AttributeFlicker implements Rule {
  static final Cause GAP =
      new Cause.Named(
          "gap",
          "the prediction was removed before the server's result came. Apply the effect inside the server's window, and keep the attribute on the actor that owns the key.");
  static final Cause OVERLAP =
      new Cause.Named(
          "overlap",
          "the server's result came before the ack, so it counted twice. Keep the attribute on the actor that owns the key, or smooth what the player sees.");
  static final Cause UNKNOWN =
      new Cause.Named(
          Cause.UNKNOWN,
          "the prediction ended before its key caught up. See that the effect lasts longer than a round trip.");
  static final RuleInfo INFO =
      new RuleInfo(
          "attribute-flicker",
          "A wrong value shows while a prediction gives way to the server's result",
          Severity.NOTE,
          RuleInfo.Rank.FURTHER,
          true,
          List.of(GAP, OVERLAP, UNKNOWN));

  private static final class Figures {
    long flickers;
    float largest;
    double longest;
    double seconds;
  }

  private final Digest digest = new Digest();
  private final Map<String, Figures> attributes = new TreeMap<>();

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Coverage coverage(Sides sides) {
    StreamState client = sides.client();
    if (client != null && !client.isTimed()) {
      return Coverage.none(client.name() + " has no times");
    } else if (client == null || !client.fromLog()) {
      return sides.clientRecords(
          EventCategory.KEYS, EventCategory.EFFECTS, EventCategory.ATTRIBUTES);
    } else if (!sides.keysAreLogged().isFull()) {
      return Coverage.none(sides.keysAreLogged().reason());
    }
    return sides
        .clientRecords(EventCategory.KEYS, EventCategory.EFFECTS)
        .and(Coverage.partial("a log does not say whose attribute a line is about"));
  }

  @Override
  public Map<String, String> remarks() {
    Map<String, String> remarks = new TreeMap<>();
    attributes.forEach(
        (attribute, all) ->
            remarks.put(
                attribute,
                attribute
                    + " flickered "
                    + Words.count(all.flickers, "time")
                    + ", by up to "
                    + Words.value(all.largest)
                    + ", for "
                    + Words.duration(all.seconds / all.flickers)
                    + " on average and "
                    + Words.duration(all.longest)
                    + " at most"));
    return remarks;
  }

  @Override
  public Interest interest() {
    return Interest.of(
        Fact.Attribute.class,
        Fact.EffectApplied.class,
        Fact.EffectChanged.class,
        Fact.EffectRemoved.class);
  }

  @Override
  public MatchListener watch(RuleContext context) {
    return new Flickers(
        context,
        flicker -> Digest.unlessExplained(context, flicker.key(), () -> count(context, flicker)));
  }

  private void count(RuleContext context, Flickers.Flicker flicker) {
    KeyLedger key = flicker.key();
    Step away = flicker.away();
    Step back = flicker.back();
    String attribute = ((Fact.Attribute) away.fact()).attribute();
    float wrong = ((Fact.Attribute) away.fact()).current();
    float right = ((Fact.Attribute) back.fact()).current();
    double length = back.time() - away.time();
    Figures figures = Digest.figures(attributes, attribute, Figures::new);
    figures.flickers++;
    figures.largest = Math.max(figures.largest, Math.abs(wrong - right));
    figures.longest = Math.max(figures.longest, length);
    figures.seconds += length;
    Step resolved = key.resolvedBy();
    Cause cause =
        resolved == null || !resolved.inFrameOf(flicker.removal())
            ? UNKNOWN
            : away.inFrameOf(flicker.removal()) ? GAP : OVERLAP;
    if (!digest.isFirst(attribute, cause)) {
      return;
    }
    String effect = requireNonNull(flicker.removal().effect()).name();
    context
        .report(cause, attribute, away)
        .on(key)
        .suspectedIf(away.stream().fromLog())
        .evidence(key.acked(), "the server acknowledged key " + key.number())
        .evidence(flicker.removal(), "the prediction of " + effect + " was removed")
        .evidence(away, attribute + " went to " + Words.value(wrong))
        .evidence(back, attribute + " came back to " + Words.value(right))
        .submit(
            attribute
                + " showed "
                + Words.value(wrong)
                + " in place of "
                + Words.value(right)
                + " on "
                + away.stream().name()
                + " for "
                + Words.duration(length));
  }
}
