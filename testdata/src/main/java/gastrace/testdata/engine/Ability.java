package gastrace.testdata.engine;

import gastrace.testdata.scenario.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A LocalPredicted ability asset, instanced per actor. The same body runs on both sides. */
public final class Ability {
  public final String name;
  final Consumer<Activation> body;
  final List<String> blockingTags = new ArrayList<>();
  final List<String> requiredTags = new ArrayList<>();
  @Nullable Effect cost;
  @Nullable Fault fault;
  private boolean batched;
  private @Nullable Effect cooldown;

  public Ability(String name, Consumer<Activation> body) {
    this.name = name;
    this.body = body;
  }

  public Ability withCooldown(Effect effect) {
    cooldown = effect;
    return this;
  }

  public Ability withCost(Effect effect) {
    cost = effect;
    return this;
  }

  public Ability blockedBy(String tag) {
    blockingTags.add(tag);
    return this;
  }

  public Ability requiring(String tag) {
    requiredTags.add(tag);
    return this;
  }

  /** Sends the activation, target data and end of one frame as a single RPC. */
  public Ability batched() {
    batched = true;
    return this;
  }

  /** Labels the stories of this ability. It changes nothing that the ability does. */
  public Ability labelled(Fault mistake) {
    fault = mistake;
    return this;
  }

  public boolean isBatched() {
    return batched;
  }

  public @Nullable Effect cooldown() {
    return cooldown;
  }
}
