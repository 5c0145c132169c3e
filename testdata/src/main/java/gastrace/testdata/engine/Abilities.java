package gastrace.testdata.engine;

import gastrace.testdata.scenario.AbilityNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A component's abilities, and the RPCs by which an activation is asked for and judged. */
public final class Abilities {
  private final Component component;
  private final Map<Ability, Spec> specs = new LinkedHashMap<>();
  private final Map<Ability, Activation> running = new HashMap<>();
  private @Nullable List<BiConsumer<Component, Key>> batch;
  private Key batchKey = Key.NONE;
  private int denials;

  Abilities(Component component) {
    this.component = component;
  }

  /** As {@code AbilitySystem.DenyClientActivations}: the next request fails with no ack. */
  public void denyNext() {
    denials++;
  }

  /** Activates where the actor is controlled. A refusal here makes no key and no RPC. */
  public void tryActivate(Ability ability) {
    Spec spec = spec(ability);
    if (refusal(spec) != null) {
      return;
    }
    World world = component.world;
    Story parent = component.scopedKey().isClientKey() ? world.story() : null;
    world.within(
        world.begin(ability.fault, parent),
        () -> {
          if (component.isAuthority()) {
            runOnServer(spec, component.machine.process.nextServerKey());
          } else if (ability.isBatched()) {
            component.predict(() -> predictInBatch(spec));
          } else {
            predict(spec);
          }
        });
  }

  /** A ServerInitiated activation. The owner runs the body too, with no window. */
  public void initiate(Ability ability) {
    if (refusal(spec(ability)) != null) {
      return;
    }
    Key key = component.machine.process.nextServerKey();
    component.callOwner(
        client -> {
          Spec spec = client.abilities.spec(ability);
          client.probe().acceptanceHeard(client, spec, key);
          client.abilities.run(new Activation(client, spec, key));
        });
    runOnServer(spec(ability), key);
  }

  private void predictInBatch(Spec spec) {
    List<BiConsumer<Component, Key>> calls = new ArrayList<>();
    batch = calls;
    component.probe().batchBegan(spec);
    predict(spec);
    batch = null;
    component.probe().batchCalled(spec, batchKey);
    // The server runs all of it under the activation's key.
    component.callServer(
        "ServerAbilityRPCBatch",
        batchKey,
        (server, key) -> {
          server.probe().batchCalled(spec, key);
          calls.forEach(call -> call.accept(server, key));
        });
  }

  private void predict(Spec spec) {
    Ability ability = spec.ability();
    Story story = component.world.story();
    component.predict(
        () -> {
          Key key = component.scopedKey();
          Activation activation = new Activation(component, spec, key);
          story.predictedBy(activation);
          batchKey = key;
          component.probe().tryCalled(spec, key, batch != null);
          callServer(
              "ServerTryActivateAbility",
              key,
              (server, sent) -> server.abilities.judge(ability, sent));
          component.machine.process.delegates.onCatchUp(key.number(), activation::caughtUp);
          run(activation);
        });
    Activation predicted = story.prediction();
    if (predicted != null) {
      component.probe().activationReturned(predicted);
    }
  }

  private void judge(Ability ability, Key key) {
    Spec spec = spec(ability);
    if (denials > 0) {
      denials--;
      reject(spec, key, new Refusal(Refusal.Check.DENIED, ""));
      return;
    }
    component.serve(
        key,
        () -> {
          Refusal refusal = refusal(spec);
          if (refusal != null) {
            reject(spec, key, refusal);
            return;
          }
          component.probe().acceptanceSent(component, spec, key);
          component.note(Story.Step.ACCEPTED, ability.name, key);
          component.callOwner(client -> client.abilities.hearAcceptance(ability, key));
          runOnServer(spec, key);
        });
  }

  private void reject(Spec spec, Key key, Refusal refusal) {
    component.probe().rejectionSent(component, spec, key, refusal);
    component.note(Story.Step.REJECTED, spec.ability().name, key);
    component.callOwner(client -> client.abilities.hearRejection(spec.ability(), key));
  }

  private void hearAcceptance(Ability ability, Key key) {
    component.probe().acceptanceHeard(component, spec(ability), key);
    withRunning(ability, key, Activation::confirm);
  }

  private void hearRejection(Ability ability, Key key) {
    component.machine.process.delegates.broadcastReject(component.machine, key.number());
    component.probe().rejectionHeard(component, spec(ability), key);
    withRunning(ability, key, Activation::end);
  }

  private void runOnServer(Spec spec, Key key) {
    Activation activation = new Activation(component, spec, key);
    component.serve(key, () -> run(activation));
    component.probe().activationReturned(activation);
  }

  private void run(Activation activation) {
    Ability ability = activation.spec.ability();
    running.put(ability, activation);
    component.probe().activationStarted(activation);
    component.note(Story.Step.ACTIVATED, ability.name, activation.key);
    ability.body.accept(activation);
  }

  private @Nullable Refusal refusal(Spec spec) {
    Refusal refusal = check(spec.ability());
    if (refusal != null) {
      component.probe().activationRefused(component, spec, refusal);
    }
    return refusal;
  }

  private @Nullable Refusal check(Ability ability) {
    Tags tags = component.tags;
    Effect cooldown = ability.cooldown();
    if (cooldown != null && cooldown.tags().stream().anyMatch(tags::has)) {
      return new Refusal(Refusal.Check.COOLDOWN, "Ability.Fail.Cooldown");
    }
    if (ability.cost != null && !ability.cost.modifiers().stream().allMatch(this::canAfford)) {
      return new Refusal(Refusal.Check.COST, "Ability.Fail.Cost");
    }
    for (String tag : ability.blockingTags) {
      if (tags.has(tag)) {
        return new Refusal(Refusal.Check.TAGS, tag);
      }
    }
    if (!ability.requiredTags.stream().allMatch(tags::has)) {
      return new Refusal(Refusal.Check.TAGS, "Ability.Fail.TagsMissing");
    }
    return running.containsKey(ability) ? new Refusal(Refusal.Check.ALREADY_ACTIVE, "") : null;
  }

  private boolean canAfford(Modifier cost) {
    return component.attributes.get(cost.attribute()).current() + cost.magnitude() >= 0;
  }

  /** Sends an RPC, or adds it to the open batch. */
  void callServer(String rpc, Key key, BiConsumer<Component, Key> handler) {
    if (batch == null) {
      component.callServer(rpc, key, handler);
    } else {
      batch.add(handler);
    }
  }

  void withRunning(Ability ability, Key key, Consumer<Activation> action) {
    Activation activation = running.get(ability);
    if (activation != null && activation.key.number() == key.number()) {
      action.accept(activation);
    }
  }

  void cancelAll() {
    specs.keySet().stream()
        .map(running::get)
        .filter(Objects::nonNull)
        .toList()
        .forEach(Activation::cancel);
  }

  void ended(Activation activation) {
    running.remove(activation.spec.ability(), activation);
  }

  void give(Ability ability, int handle) {
    AbilityNames names = component.world.names;
    String name = names.of(ability.name);
    String className = names == AbilityNames.BLUEPRINT ? name + "_C" : name;
    Spec spec = new Spec(ability, handle, name, "Default__" + className, nameInstance(className));
    specs.put(ability, spec);
    component.probe().abilityGiven(component, spec);
  }

  /** An FName has one number, so an instance's replaces any that ends its class's name. */
  private String nameInstance(String className) {
    EngineProcess process = component.machine.process;
    String stem = className.replaceFirst("_\\d+$", "") + "_";
    return switch (component.world.names) {
      case BLUEPRINT -> process.nameObject(className);
      case CPP ->
          stem + specs.values().stream().filter(spec -> spec.instance().startsWith(stem)).count();
      case CPP_PACKAGED -> stem + process.nextPackagedNumber();
    };
  }

  Collection<Spec> specs() {
    return specs.values();
  }

  private Spec spec(Ability ability) {
    Spec spec = specs.get(ability);
    if (spec == null) {
      throw new IllegalArgumentException(ability.name + " was not granted");
    }
    return spec;
  }
}
