package gastrace.cli.report.html;

import gastrace.parsers.aggregator.ActiveEffect;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Origin;
import gastrace.parsers.ledger.Step;
import gastrace.rules.engine.Words;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A few words for each step in a key's history. */
final class StepWords {
  private StepWords() {}

  static String of(Step step) {
    return what(step)
        + (step.ambiguous()
            ? " (or another client's key of this number)"
            : step.event().inferred().contains("key") ? " (key inferred)" : "");
  }

  private static String what(Step step) {
    Fact fact = step.fact();
    if (fact instanceof Fact.OfAbility ability) {
      return ability(ability, step.onClient());
    } else if (fact instanceof Fact.KeyOpened opened) {
      return opened.parent() > 0 || opened.root() > 0
          ? "opens the key under another"
          : "opens the key";
    } else if (fact instanceof Fact.KeySent sent) {
      return "sends the key" + after(" in ", sent.rpc());
    } else if (fact instanceof Fact.KeyAcked) {
      return "acknowledges the key";
    } else if (fact instanceof Fact.KeyCaughtUp) {
      return "catches up";
    } else if (fact instanceof Fact.KeyRejected) {
      return "rolls the key back";
    } else if (fact instanceof Fact.EffectApplied applied) {
      return (applied.origin() == Origin.PREDICTED
              ? "predicts "
              : applied.origin() == Origin.REPLICATED ? "receives " : "applies ")
          + applied.effect();
    } else if (fact instanceof Fact.EffectRemoved) {
      return "removes " + effect(step);
    } else if (fact instanceof Fact.EffectChanged) {
      return "changes " + effect(step);
    } else if (fact instanceof Fact.EffectBlocked blocked) {
      return "refuses " + blocked.effect() + after(": ", blocked.reason());
    } else if (fact instanceof Fact.Attribute value) {
      return value.attribute() + " becomes " + Words.value(value.current());
    } else if (fact instanceof Fact.CueSent sent) {
      return "sends " + sent.cue() + " (" + lower(sent.event()) + ")";
    } else if (fact instanceof Fact.CuePlayed played) {
      return "plays "
          + played.cue()
          + " ("
          + lower(played.event())
          + (played.origin() == Origin.UNKNOWN ? "" : ", " + lower(played.origin()))
          + ")";
    } else if (fact instanceof Fact.Tag tag) {
      return "counts " + tag.count() + " of " + tag.tag();
    } else if (fact instanceof Fact.EventFired fired) {
      return "fires " + fired.tag();
    } else if (fact instanceof Fact.MontageStarted started) {
      return "starts " + started.montage();
    } else if (fact instanceof Fact.MontageStopped stopped) {
      return "stops " + stopped.montage();
    } else if (fact instanceof Fact.EngineWarning warning) {
      return "warns: " + warning.name();
    }
    return "names the key";
  }

  private static String ability(Fact.OfAbility fact, boolean onClient) {
    String name = Objects.requireNonNullElse(fact.ability(), "the ability");
    if (fact instanceof Fact.AbilityAccepted) {
      return onClient ? "hears that " + name + " was accepted" : "accepts " + name;
    } else if (fact instanceof Fact.AbilityRejected rejected) {
      return (onClient ? "hears that " + name + " was rejected" : "rejects " + name)
          + after(": ", rejected.reason() != null ? rejected.reason() : rejected.check());
    } else if (fact instanceof Fact.AbilityCommitted) {
      return "commits " + name;
    } else if (fact instanceof Fact.TargetData) {
      return (onClient ? "sends" : "receives") + " target data";
    } else if (fact instanceof Fact.AbilityEnded ended) {
      return (ended.cancelled() ? "cancels " : "ends ") + name;
    }
    return "activates " + name;
  }

  private static String effect(Step step) {
    ActiveEffect effect = step.effect();
    return effect == null
        ? "an effect"
        : (effect.isPredicted() ? "the predicted " : "") + effect.fact().effect();
  }

  private static String after(String lead, @Nullable String text) {
    return text == null ? "" : lead + text;
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
