package gastrace.testdata.engine;

import gastrace.testdata.scenario.EngineVersion;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of an ability on one machine: what an ability's body can call. */
public final class Activation {
  private record Signal(Key key, @Nullable Actor target) {}

  public final Component self;
  public final Spec spec;
  public final Key key;
  private final Deque<Consumer<Signal>> listeners = new ArrayDeque<>();
  private final Deque<Signal> unheard = new ArrayDeque<>();
  private final List<Runnable> onEnd = new ArrayList<>();
  private int pendingWork;
  private boolean animating;
  private boolean confirmed;
  private boolean ended;
  private boolean cancelled;

  Activation(Component self, Spec spec, Key key) {
    this.self = self;
    this.spec = spec;
    this.key = key;
  }

  public boolean isServer() {
    return self.isAuthority();
  }

  /** Applies the cooldown, then the cost. */
  public void commit() {
    Effect cooldown = spec.ability().cooldown();
    Effect cost = spec.ability().cost;
    if (cooldown != null) {
      apply(cooldown);
    }
    if (cost != null) {
      apply(cost);
    }
    self.probe().committed(this);
  }

  /** Applies an effect to the owner, under whatever key is in scope. */
  public void apply(Effect effect) {
    applyTo(self, effect);
  }

  public void applyTo(Component target, Effect effect) {
    target.effects.apply(effect, self, self.scopedKey());
  }

  /** Applies an effect on the server alone and with no key, so that every client plays its cues. */
  public void applyOnServer(Component target, Effect effect) {
    if (isServer()) {
      target.effects.apply(effect, self, Key.NONE);
    }
  }

  /** WaitDelay. No window is open when it fires. */
  public void delay(double seconds, Runnable then) {
    pendingWork++;
    whileRunning(
        seconds,
        () -> {
          pendingWork--;
          then.run();
        });
  }

  /** WaitNetSync: the client opens a window and sends its key, and the server waits for it. */
  public void sync(Runnable then) {
    if (self.isLocallyControlled()) {
      signal("ServerSetReplicatedEvent", null, then);
    } else {
      listen(signal -> then.run());
    }
  }

  /** WaitInputRelease: the server listens from now on, so the key cannot arrive too early. */
  public void onRelease(double heldSeconds, Runnable then) {
    if (self.isLocallyControlled()) {
      delay(heldSeconds, () -> sync(then));
    } else {
      sync(then);
    }
  }

  /** WaitTargetData. The controller aims; both sides get their own copy of the target, if any. */
  public void target(Function<Component, Optional<Actor>> aim, Consumer<Optional<Component>> then) {
    if (self.isLocallyControlled()) {
      Optional<Actor> target = aim.apply(self);
      signal(
          "ServerSetReplicatedTargetData",
          target.orElse(self.actor),
          () -> then.accept(copyOf(target.orElse(null))));
    } else {
      listen(signal -> then.accept(copyOf(signal.target)));
    }
  }

  /** Up to 5.4, sending an event opens a window. */
  public void sendEvent(String tag) {
    Runnable fire =
        () -> {
          self.probe().eventFired(self, tag);
          self.note(Story.Step.EVENT_FIRED, tag, self.scopedKey());
        };
    if (self.world.version.atLeast(EngineVersion.V5_5)) {
      fire.run();
    } else {
      self.predict(fire);
    }
  }

  /** PlayMontageAndWait, which stops with the ability. */
  public void playMontage(String montage) {
    animating = true;
    noteMontage(montage, true);
    onEnd(
        () -> {
          animating = false;
          noteMontage(montage, false);
        });
  }

  /** Whether it is playing a montage through the ability system. */
  public boolean isAnimating() {
    return animating;
  }

  /** Plays on the mesh itself, where the ability system cannot stop it. */
  public void playMontageOnMesh(String montage, double seconds) {
    noteMontage(montage, true);
    self.machine.after(seconds, () -> noteMontage(montage, false));
  }

  public void onEnd(Runnable action) {
    onEnd.add(action);
  }

  public void endAfter(double seconds) {
    whileRunning(seconds, this::end);
  }

  /** Ends here, and tells the other side. */
  public void end() {
    if (ended) {
      return;
    }
    Ability ability = spec.ability();
    Consumer<Component> endThere =
        other -> other.abilities.withRunning(ability, key, Activation::endByRemote);
    if (isServer()) {
      self.callOwner(endThere);
    } else {
      self.probe().endCalled(this);
      self.abilities.callServer(
          "ServerEndAbility",
          self.scopedKey(),
          (server, sent) -> server.serve(sent, () -> endThere.accept(server)));
    }
    endLocally();
  }

  public void endLocally() {
    if (!ended) {
      ended = true;
      onEnd.forEach(Runnable::run);
      self.abilities.ended(this);
      self.probe().ended(this);
      self.note(Story.Step.ENDED, spec.ability().name, key);
    }
  }

  public boolean wasCancelled() {
    return cancelled;
  }

  void cancel() {
    cancelled = true;
    endLocally();
  }

  void confirm() {
    confirmed = true;
  }

  void caughtUp() {
    if (!confirmed && !ended && !self.isGone()) {
      self.probe().caughtUpBeforeVerdict(this);
    }
  }

  private void endByRemote() {
    if (pendingWork > 0) {
      self.note(Story.Step.CUT_SHORT, spec.ability().name, key);
    }
    endLocally();
  }

  /** Target data that hits nobody names the sender, to tell it from a plain sync point. */
  private void signal(String rpc, @Nullable Actor target, Runnable then) {
    self.predict(
        () -> {
          if (!isServer()) {
            if (target != null) {
              self.probe().targetData(self, spec, key, self.scopedKey(), target);
            }
            self.abilities.callServer(
                rpc, self.scopedKey(), (server, sent) -> deliver(server, new Signal(sent, target)));
          }
          then.run();
        });
  }

  /** The key is acknowledged whether or not a task is listening. */
  private void deliver(Component server, Signal signal) {
    server.serve(
        signal.key,
        () -> {
          if (signal.target != null) {
            server.probe().targetData(server, spec, key, signal.key, signal.target);
          }
          server.abilities.withRunning(spec.ability(), key, there -> there.hear(signal));
        });
  }

  private void hear(Signal signal) {
    if (listeners.isEmpty()) {
      unheard.add(signal);
    } else {
      listeners.remove().accept(signal);
    }
  }

  private void listen(Consumer<Signal> listener) {
    if (unheard.isEmpty()) {
      listeners.add(listener);
    } else {
      Signal signal = unheard.remove();
      self.under(signal.key, () -> listener.accept(signal));
    }
  }

  private Optional<Component> copyOf(@Nullable Actor target) {
    return Optional.ofNullable(target).map(self.machine::find).filter(copy -> copy != self);
  }

  private void whileRunning(double seconds, Runnable then) {
    self.machine.after(
        seconds,
        () -> {
          if (!ended && !self.isGone()) {
            then.run();
          }
        });
  }

  private void noteMontage(String montage, boolean started) {
    if (!self.isGone()) {
      self.probe().montageChanged(this, montage, started);
      self.note(started ? Story.Step.MONTAGE_STARTED : Story.Step.MONTAGE_STOPPED, montage, key);
    }
  }
}
