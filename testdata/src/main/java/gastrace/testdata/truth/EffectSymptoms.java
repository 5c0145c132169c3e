package gastrace.testdata.truth;

import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.ActiveEffect;
import gastrace.testdata.engine.Key;
import gastrace.testdata.engine.Machine;
import gastrace.testdata.engine.Origin;
import gastrace.testdata.engine.Story;
import gastrace.testdata.engine.Story.Fact;
import gastrace.testdata.engine.Story.Step;
import gastrace.testdata.engine.World;
import gastrace.testdata.scenario.Symptom;
import java.util.List;
import java.util.Optional;

/** How the effects of an accepted activation differed between the sides. */
final class EffectSymptoms {
  private static final int VISIBLE_GAP_TICKS = 6;
  private static final double CLEAR_STRETCH = 1.5;

  private final Story story;
  private final Activation prediction;
  private final Machine client;
  private final List<Sighting> found;

  private EffectSymptoms(Story story, Activation prediction, List<Sighting> found) {
    this.story = story;
    this.prediction = prediction;
    this.found = found;
    client = prediction.self.machine;
  }

  static void find(Story story, List<Sighting> found) {
    Activation prediction = story.prediction();
    if (prediction != null && story.has(Step.ACCEPTED)) {
      new EffectSymptoms(story, prediction, found).findAll();
    }
  }

  private void findAll() {
    for (Fact fact : story.facts()) {
      switch (fact.step()) {
        case EFFECT_BLOCKED -> findOneSidedBlock(fact);
        case EFFECT_WITHOUT_KEY -> add(Symptom.LOST_PREDICTION, fact.tick(), fact.subject(), true);
        case EFFECT_REMOVED_BY_CLIENT -> findMissingModifier(fact);
        default -> {}
      }
    }
    for (ActiveEffect effect : story.effects()) {
      if (effect.origin == Origin.PREDICTED) {
        findUnmatched(effect);
        copyOf(effect.def.name, Origin.REPLICATED).ifPresent(copy -> compareSpans(effect, copy));
        if (!effect.def.executions().isEmpty()) {
          add(Symptom.UNPREDICTABLE_EFFECT, effect, effect.def.name, true);
        }
      }
    }
  }

  private void findOneSidedBlock(Fact block) {
    if (happened(Step.EFFECT_APPLIED, block.subject(), !block.at().isAuthority())) {
      boolean race =
          happened(Step.BLOCKING_TAG_REPLICATES, block.subject(), block.at().isAuthority());
      found.add(
          new Sighting(
              Symptom.CAN_APPLY_DIVERGENCE,
              client,
              prediction.key.number(),
              rootOf(block.key()),
              story.startTick,
              block.subject(),
              !race));
    }
  }

  /** A key made on a later frame is a root of its own. Any other goes by the activation's. */
  private int rootOf(Key either) {
    return story.facts().stream()
        .filter(fact -> fact.at().machine == client)
        .map(Fact::key)
        .filter(key -> key.isClientKey() && key.number() == either.number() && key.base() == 0)
        .findAny()
        .orElse(prediction.key)
        .number();
  }

  private void findUnmatched(ActiveEffect predicted) {
    String name = predicted.def.name;
    if (happened(Step.EFFECT_BLOCKED, name, true)) {
      return;
    }
    Optional<ActiveEffect> real = copyOf(name, Origin.AUTHORITY);
    if (real.isEmpty()) {
      // Later keys and other targets can miss for ordinary reasons, such as a death in between.
      boolean clear =
          predicted.key.equals(prediction.key) && !happened(Step.EFFECT_APPLIED, name, true);
      add(Symptom.PREDICTION_NOT_MATCHED, predicted, name, clear);
    } else if (!real.get().def.modifiers().equals(predicted.def.modifiers())) {
      add(Symptom.PREDICTION_NOT_MATCHED, predicted, name, true);
    } else if (real.get().key.number() != predicted.key.number()) {
      add(Symptom.PREDICTION_NOT_MATCHED, predicted, name, false);
    }
  }

  private void compareSpans(ActiveEffect predicted, ActiveEffect copy) {
    if (predicted.def == prediction.spec.ability().cooldown()) {
      if (World.seconds(copy.lastTick() - predicted.appliedTick)
          >= CLEAR_STRETCH * predicted.def.duration) {
        add(Symptom.STRETCHED_COOLDOWN, predicted, prediction.spec.ability().name, true);
      }
    } else if (!predicted.def.modifiers().isEmpty()
        && copy.appliedTick - predicted.lastTick() >= VISIBLE_GAP_TICKS) {
      add(
          Symptom.ATTRIBUTE_FLICKER,
          predicted,
          predicted.def.modifiers().get(0).attribute().name(),
          true);
    }
  }

  private void findMissingModifier(Fact removal) {
    copyOf(removal.subject(), Origin.AUTHORITY)
        .filter(real -> !real.def.modifiers().isEmpty())
        .ifPresent(
            real -> {
              String attribute = real.def.modifiers().get(0).attribute().name();
              if (Patience.mayReport(
                  story, Symptom.MODIFIER_DIVERGENCE, client, removal.tick(), real.lastTick())) {
                found.add(
                    new Sighting(
                        Symptom.MODIFIER_DIVERGENCE,
                        client,
                        0,
                        removal.tick(),
                        attribute,
                        Patience.mustReport(client, removal.tick(), real.lastTick())));
              }
            });
  }

  private Optional<ActiveEffect> copyOf(String name, Origin origin) {
    return story.effects().stream()
        .filter(effect -> effect.origin == origin && effect.def.name.equals(name))
        .filter(effect -> origin == Origin.AUTHORITY || effect.target.machine == client)
        .findFirst();
  }

  private boolean happened(Step step, String effect, boolean onServer) {
    return story
        .facts(step)
        .anyMatch(fact -> fact.subject().equals(effect) && fact.at().isAuthority() == onServer);
  }

  private void add(Symptom symptom, ActiveEffect effect, String subject, boolean clear) {
    found.add(
        new Sighting(symptom, client, effect.key.number(), effect.appliedTick, subject, clear));
  }

  private void add(Symptom symptom, int tick, String subject, boolean clear) {
    found.add(new Sighting(symptom, client, prediction.key.number(), tick, subject, clear));
  }
}
