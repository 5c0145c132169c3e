package gastrace.rules.engine;

import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Mention;
import gastrace.parsers.event.Mention.Kind;
import gastrace.parsers.event.Modifier;
import gastrace.parsers.ledger.Step;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the names in a finding's evidence. */
public final class Mentions {
  private Mentions() {}

  /**
   * Adds what one step of a proof names. Of all that an effect carries, only the finding's subject
   * counts.
   */
  public static void collect(Step step, String subject, Set<Mention> found) {
    Fact fact = step.fact();
    if (step.effect() != null) {
      add(found, Kind.EFFECT, step.effect().name());
    }
    if (fact instanceof Fact.OfAbility of) {
      add(found, Kind.ABILITY, of.ability());
      if (fact instanceof Fact.AbilityRejected rejected && rejected.reason() != null) {
        for (String tag : rejected.reason().split(",", -1)) {
          add(found, Kind.TAG, tag.strip());
        }
      }
    } else if (fact instanceof Fact.EffectApplied applied) {
      add(found, Kind.EFFECT, applied.effect());
      add(found, Kind.CUE, applied.cues().contains(subject) ? subject : null);
      add(found, Kind.TAG, applied.tags().contains(subject) ? subject : null);
      for (Modifier mod : Objects.requireNonNullElse(applied.mods(), List.<Modifier>of())) {
        add(found, Kind.ATTRIBUTE, mod.attribute().equals(subject) ? subject : null);
      }
    } else if (fact instanceof Fact.EffectBlocked blocked) {
      add(found, Kind.EFFECT, blocked.effect());
    } else if (fact instanceof Fact.CuePlayed played) {
      add(found, Kind.CUE, played.cue());
      add(found, Kind.EFFECT, played.effect());
    } else if (fact instanceof Fact.CueSent sent) {
      add(found, Kind.CUE, sent.cue());
    } else if (fact instanceof Fact.Attribute value) {
      add(found, Kind.ATTRIBUTE, value.attribute());
    } else if (fact instanceof Fact.Tag tag) {
      add(found, Kind.TAG, tag.tag());
    } else if (fact instanceof Fact.EventFired event) {
      add(found, Kind.TAG, event.tag());
    }
  }

  private static void add(Set<Mention> found, Kind kind, @Nullable String name) {
    if (name != null && !name.isEmpty()) {
      found.add(new Mention(kind, name));
    }
  }
}
