package gastrace.testdata.game;

import gastrace.testdata.engine.Ability;
import gastrace.testdata.engine.Activation;
import gastrace.testdata.engine.AttributeDef;
import gastrace.testdata.engine.Component;
import gastrace.testdata.engine.Effect;
import gastrace.testdata.scenario.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An ability with a fault in it, and the circumstances in which the fault can show. */
final class Mistake {
  /** Long enough for a wrong state to settle, and over before the ability is used again. */
  static final double LINGER_SECONDS = 6;

  final Fault fault;
  final Ability ability;
  final List<Ability> chained = new ArrayList<>();
  final List<AttributeDef> attributes = new ArrayList<>();
  final List<Effect> heroPassives = new ArrayList<>();
  final List<Effect> botPassives = new ArrayList<>();
  boolean needsStun;
  Consumer<Component> aftermath = component -> {};

  Mistake(Fault fault, Ability ability) {
    this.fault = fault;
    this.ability = ability.labelled(fault);
  }

  /** The usual shape: an ability that does its work and ends a second and a half later. */
  Mistake(Fault fault, String name, Consumer<Activation> work) {
    this(fault, Assets.ability(name, Assets.lasting(1.5, work)));
  }

  static List<Mistake> of(Set<Fault> faults) {
    return Stream.of(
            CueMistakes.all(),
            AttributeMistakes.all(),
            KeyMistakes.all(),
            EffectMistakes.all(),
            FlowMistakes.all())
        .flatMap(List::stream)
        .filter(mistake -> faults.contains(mistake.fault))
        .toList();
  }

  /** It shows when a stun lands on the server just as the player presses. */
  Mistake racingStun() {
    needsStun = true;
    return this;
  }

  Mistake chaining(Ability child) {
    chained.add(child.labelled(fault));
    return this;
  }

  Mistake on(AttributeDef attribute) {
    attributes.add(attribute);
    return this;
  }

  Mistake withHeroesUnder(Effect passive) {
    heroPassives.add(passive);
    return this;
  }

  Mistake withBotsUnder(Effect passive) {
    botPassives.add(passive);
    return this;
  }

  /** What the server's game does some seconds after each use, which happens to repair the harm. */
  Mistake followedBy(Consumer<Component> action) {
    aftermath = action;
    return this;
  }

  /** The client acts in the window, and the server only after a delay, when it has closed. */
  static void lateOnServer(Activation run, double seconds, Runnable work) {
    if (run.isServer()) {
      run.delay(seconds, work);
    } else {
      work.run();
    }
  }

  /** Applies an effect at a later hit frame, under the key that the activation had. */
  static void reuseActivationKey(Activation run, Effect effect) {
    run.delay(1, () -> run.self.under(run.key, () -> run.apply(effect)));
  }

  /** Works after a delay, in a hand-made window that sends nothing. */
  static void inUnsentWindow(Activation run, Runnable work) {
    run.delay(0.2, () -> run.self.predict(work));
  }
}
