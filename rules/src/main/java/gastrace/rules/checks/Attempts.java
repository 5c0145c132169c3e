package gastrace.rules.checks;

import gastrace.parsers.event.Fact;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Both sides' attempts to apply one effect to one target, in one activation. Stacks count. */
final class Attempts {
  /** The reasons for which a client skips an effect without asking whether it can apply. */
  private static final List<String> SKIPS = List.of("key", "stacking", "periodic", "predict");

  final String effect;

  /** Null if either side is a log, which names no targets. */
  final @Nullable String target;

  final List<Step> clientApplied = new ArrayList<>(1);
  final List<Step> clientBlocked = new ArrayList<>(0);
  final List<Step> serverApplied = new ArrayList<>(1);
  final List<Step> serverBlocked = new ArrayList<>(0);

  private Attempts(String effect, @Nullable String target) {
    this.effect = effect;
    this.target = target;
  }

  /**
   * Asked when a key settles. A family is answered for once, at its first key on the server: a
   * batch runs there under another key of the chain, and a log may give a line to the wrong
   * relative.
   */
  static List<Attempts> under(KeyLedger key) {
    StreamState client = key.player().client();
    List<KeyLedger> family = key.keyTree();
    KeyLedger first = null;
    boolean unnamed = client != null && client.fromLog();
    for (KeyLedger relative : family) {
      for (Step step : relative.steps()) {
        if (!step.onClient()) {
          first = first == null ? relative : first;
          unnamed |= step.stream().fromLog();
          break;
        }
      }
    }
    if (client == null || first != key) {
      return List.of();
    }
    List<Attempts> all = new ArrayList<>(2);
    for (KeyLedger relative : family) {
      if (relative.verdict() != KeyLedger.Verdict.REJECTED
          && (relative.isActivation() || !Verdicts.isRefused(relative))) {
        for (Step step : relative.steps()) {
          sort(step, unnamed, all);
        }
      }
    }
    return all;
  }

  private static void sort(Step step, boolean unnamed, List<Attempts> all) {
    String effect = step.attemptedEffect();
    if (effect == null) {
      return;
    }
    String actor = step.effect() != null ? step.effect().actor().id() : step.event().actor();
    String target = unnamed ? null : actor;
    if (!(step.fact() instanceof Fact.EffectBlocked blocked)) {
      Attempts attempts = find(effect, target, all);
      (step.onClient() ? attempts.clientApplied : attempts.serverApplied).add(step);
    } else if (!(step.onClient() && isSkip(blocked.reason()))) {
      Attempts attempts = find(effect, target, all);
      (step.onClient() ? attempts.clientBlocked : attempts.serverBlocked).add(step);
    }
  }

  static boolean isSkip(@Nullable String reason) {
    return reason != null
        && !reason.contains("Component")
        // A tag, such as Item.Key, is no name of a mechanism.
        && !reason.contains(".")
        && SKIPS.stream().anyMatch(reason.toLowerCase(Locale.ROOT)::contains);
  }

  private static Attempts find(String effect, @Nullable String target, List<Attempts> all) {
    for (Attempts attempts : all) {
      if (attempts.effect.equals(effect) && Objects.equals(attempts.target, target)) {
        return attempts;
      }
    }
    Attempts attempts = new Attempts(effect, target);
    all.add(attempts);
    return attempts;
  }

  int onClient() {
    return clientApplied.size() + clientBlocked.size();
  }

  int onServer() {
    return serverApplied.size() + serverBlocked.size();
  }
}
