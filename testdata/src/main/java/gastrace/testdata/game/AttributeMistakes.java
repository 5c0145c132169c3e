package gastrace.testdata.game;

import static gastrace.testdata.game.Assets.replicated;

import gastrace.testdata.engine.Attribute;
import gastrace.testdata.engine.AttributeDef;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.engine.Modifier;
import gastrace.testdata.engine.Origin;
import gastrace.testdata.scenario.Fault;
import java.util.List;

/** Mistakes that leave a client with a wrong value, or the wrong modifiers behind it. */
final class AttributeMistakes {
  private AttributeMistakes() {}

  static List<Mistake> all() {
    AttributeDef armor = replicated("Armor", 100);
    return List.of(
        writingBase("Overcharge", armor)
            .on(armor)
            .followedBy(self -> self.attributes.addToBase(armor, 8)),
        barrierFollowsMaximum(),
        staleCost(),
        badlyReplicated(
            Fault.REPNOTIFY_MISSING, "Meditate", "Spirit", AttributeDef.Replication.WITHOUT_MACRO),
        badlyReplicated(
            Fault.ATTRIBUTE_NOT_REPLICATED, "Jetpack", "Fuel", AttributeDef.Replication.NONE),
        valueBeforeAck(),
        costOnlyOnClient(),
        competingOverrides(),
        predictingOnBot(),
        removingOnClient(),
        speedGap(),
        loweringOnClient());
  }

  static Mistake writingBase(String name, AttributeDef attribute) {
    return new Mistake(
            Fault.BASE_WRITTEN_THEN_REJECTED,
            name,
            run -> run.self.attributes.addToBase(attribute, -15))
        .racingStun();
  }

  private static Mistake barrierFollowsMaximum() {
    AttributeDef maximum = replicated("MaxBarrier", 100);
    AttributeDef barrier = replicated("Barrier", 60);
    Effect fortify = Effect.lasting("GE_Fortify", 2).adding(maximum, 50);
    return new Mistake(
            Fault.BASE_FOLLOWS_PREDICTION,
            "Fortify",
            run -> {
              float before = run.self.attributes.get(maximum).current();
              run.apply(fortify);
              float growth = run.self.attributes.get(maximum).current() / before - 1;
              run.self.attributes.addToBase(
                  barrier, run.self.attributes.get(barrier).base() * growth);
            })
        .racingStun()
        .on(maximum)
        .on(barrier)
        .followedBy(
            self -> self.attributes.get(barrier).setBase(40 + self.world.random.nextInt(40)));
  }

  private static Mistake staleCost() {
    AttributeDef rage = replicated("Rage", 1000);
    Effect cost = Assets.cost("Uppercut", rage, 10);
    return new Mistake(
            Fault.STALE_KEY_REUSED, "Uppercut", run -> Mistake.reuseActivationKey(run, cost))
        .on(rage);
  }

  private static Mistake badlyReplicated(
      Fault fault, String name, String resource, AttributeDef.Replication replication) {
    AttributeDef attribute = AttributeDef.unbounded(resource, 100, replication);
    Effect cost = Assets.cost(name, attribute, 10);
    return new Mistake(fault, name, run -> run.apply(cost))
        .on(attribute)
        .followedBy(self -> self.attributes.get(attribute).setBase(attribute.initial()));
  }

  /** The server pays at once, and the client a moment later, at a sync point. */
  private static Mistake valueBeforeAck() {
    AttributeDef energy =
        AttributeDef.unbounded("Energy", 100, AttributeDef.Replication.PLAIN_FLOAT_ON_CHANGE);
    Effect cost = Assets.cost("Blink", energy, 10);
    return new Mistake(
            Fault.PLAIN_FLOAT_NOT_NOTIFIED,
            "Blink",
            run -> {
              run.applyOnServer(run.self, cost);
              if (!run.isServer()) {
                run.onRelease(0.07, () -> run.apply(cost));
              }
            })
        .on(energy)
        .followedBy(self -> self.attributes.get(energy).setBase(energy.initial()));
  }

  private static Mistake costOnlyOnClient() {
    AttributeDef coolant =
        AttributeDef.unbounded("Coolant", 100, AttributeDef.Replication.PLAIN_FLOAT);
    Effect effort = Assets.cost("Flamer", Assets.STAMINA, 3);
    Effect vent = Assets.cost("Vent", coolant, 10);
    return new Mistake(
            Fault.PLAIN_FLOAT_RECOMPUTED,
            "Flamer",
            run -> {
              run.apply(effort);
              if (!run.isServer()) {
                run.apply(vent);
              }
            })
        .on(coolant)
        .followedBy(self -> self.attributes.addToBase(coolant, 1));
  }

  private static Mistake competingOverrides() {
    AttributeDef gravity = replicated("GravityScale", 1);
    Effect hover =
        Effect.lasting("GE_Hover", Mistake.LINGER_SECONDS)
            .modifying(gravity, Modifier.Op.OVERRIDE, 0.1f);
    Effect glide =
        Effect.lasting("GE_Glide", Mistake.LINGER_SECONDS)
            .modifying(gravity, Modifier.Op.OVERRIDE, 0.5f);
    return new Mistake(
            Fault.OVERRIDES_REORDERED, "Levitate", run -> List.of(hover, glide).forEach(run::apply))
        .on(gravity);
  }

  private static Mistake predictingOnBot() {
    AttributeDef poise = replicated("Poise", 100);
    Effect stagger = Effect.instant("GE_Stagger").adding(poise, -10);
    return new Mistake(
            Fault.AGGREGATOR_WITHOUT_EFFECTS,
            "Stagger",
            run -> run.target(Aim::atBot, hit -> hit.ifPresent(bot -> run.applyTo(bot, stagger))))
        .on(poise)
        .withBotsUnder(Effect.infinite("GE_Sturdy").adding(poise, 50));
  }

  private static Mistake removingOnClient() {
    AttributeDef spread = replicated("Spread", 10);
    Effect steady =
        Effect.lasting("GE_Steady", Mistake.LINGER_SECONDS)
            .modifying(spread, Modifier.Op.OVERRIDE, 1);
    Effect recoil = Effect.lasting("GE_Recoil", Mistake.LINGER_SECONDS).adding(spread, 4);
    return new Mistake(
            Fault.MODIFIER_REMOVED_ON_CLIENT,
            "Scope",
            run -> {
              run.apply(steady);
              run.apply(recoil);
              run.delay(
                  1.2,
                  () ->
                      run.self.effects.removeAll(
                          e -> e.def == recoil && e.origin == Origin.REPLICATED));
            })
        .on(spread);
  }

  /** No key is involved, so the harm has a story of its own. */
  private static Mistake loweringOnClient() {
    Fault fault = Fault.LOWERED_WHILE_REGENERATING;
    AttributeDef tempo = replicated("Tempo", 100);
    return new Mistake(
            fault,
            "Tire",
            run -> {
              if (!run.isServer()) {
                Attribute own = run.self.attributes.get(tempo);
                run.delay(
                    1.2,
                    () ->
                        run.self.world.tell(
                            fault,
                            () -> {
                              own.lowerBy(30);
                              run.self.machine.after(
                                  Mistake.LINGER_SECONDS,
                                  () -> {
                                    if (!run.self.isGone()) {
                                      own.lowerBy(0);
                                    }
                                  });
                            }));
              }
            })
        .on(tempo)
        .withHeroesUnder(Effect.infinite("GE_Rhythm").adding(tempo, 5))
        .withHeroesUnder(Effect.infinite("GE_BuildUp").adding(tempo, 0.5f).every(0.2));
  }

  private static Mistake speedGap() {
    Effect slow = Effect.lasting("GE_Channeling", 2).adding(Assets.MOVE_SPEED, -200);
    return new Mistake(
        Fault.SPEED_EFFECT_GAP,
        "Channel",
        run -> Mistake.lateOnServer(run, 0.7, () -> run.apply(slow)));
  }
}
