package gastrace.rules.checks;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.event.CueEvent;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Mention;
import gastrace.parsers.event.WarningKind;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.Player;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.ledger.Timing;
import gastrace.rules.engine.Draft;
import gastrace.rules.engine.RuleContext;
import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the multicasts of one server frame that the engine's limit for a net update dropped. */
final class CueBursts {
  /** Bounds the work on a trace whose clock stands still. */
  private static final int MAX_PER_ACTOR = 256;

  /**
   * One multicast. The engine has one function for an effect's cues and another for the rest, and
   * limits each.
   *
   * @param action the client's key whose window the server was in
   */
  private record Call(Step step, List<String> cues, @Nullable KeyLedger action) {
    boolean isOfEffect() {
      return step.fact() instanceof Fact.EffectApplied;
    }

    boolean sharesActionWith(Call other) {
      return action == other.action
          && Objects.equals(step.event().source(), other.step.event().source());
    }
  }

  private final RuleContext context;
  private final Match match;
  private final SeenCues seen;
  private final Map<String, List<Call>> byActor = new HashMap<>();
  private final List<Step> warnings = new ArrayList<>();
  private final Map<Player, KeyLedger> actions = new HashMap<>();
  private long frame;

  /** Whether the frame has several actions of one player, as after a lost packet. */
  private boolean bunched;

  CueBursts(RuleContext context, SeenCues seen) {
    this.context = context;
    this.match = context.match();
    this.seen = seen;
  }

  /** Whether the engine's warning is reported from here, with the cue as its subject. */
  static boolean reports(RuleContext context, Step step, Fact.EngineWarning warning) {
    return cueIn(warning) != null && !step.onClient() && context.isSelected(MissingCue.INFO.name());
  }

  private static @Nullable String cueIn(Fact.EngineWarning warning) {
    if (warning.kind() == WarningKind.CUE_THROTTLED) {
      for (Mention about : warning.about()) {
        if (about.kind() == Mention.Kind.CUE) {
          return about.name();
        }
      }
    }
    return null;
  }

  void onStep(Step step) {
    if (step.stream().frameChanges() != frame) {
      endFrame();
      frame = step.stream().frameChanges();
    }
    Fact fact = step.fact();
    KeyLedger key = step.key();
    if (fact instanceof Fact.AbilityAccepted && key != null && step.stream().fromLog()) {
      KeyLedger earlier = actions.put(key.player(), key.root());
      bunched |= earlier != null && earlier != key.root();
    }
    if (fact instanceof Fact.CueSent sent && sent.event() == CueEvent.EXECUTED) {
      add(step, List.of(sent.cue()));
    } else if (fact instanceof Fact.EffectApplied applied
        && !applied.hasHandle()
        && !applied.cues().isEmpty()) {
      add(step, applied.cues());
    } else if (fact instanceof Fact.EngineWarning warning && cueIn(warning) != null) {
      if (warnings.isEmpty()) {
        match.schedule(step.time(), this::reportWarnings);
      }
      warnings.add(step);
    }
  }

  private void endFrame() {
    reportWarnings();
    if (!byActor.isEmpty()) {
      byActor.clear();
    }
    actions.clear();
    bunched = false;
  }

  private void reportWarnings() {
    for (Step step : warnings) {
      Fact.EngineWarning warning = (Fact.EngineWarning) step.fact();
      String cue = requireNonNull(cueIn(warning));
      context
          .report(MissingCue.THROTTLED, cue, step)
          .noteIf(bunched)
          .evidence(step, warning.text())
          .submit(cue + " was dropped: the server sent more cues than fit in one net update");
    }
    warnings.clear();
  }

  private void add(Step step, List<String> cues) {
    String actor = step.event().actor();
    if (actor == null || step.stream().fromLog()) {
      return;
    }
    List<Call> calls = byActor.computeIfAbsent(actor, unused -> new ArrayList<>(4));
    if (calls.size() < MAX_PER_ACTOR) {
      Step keyed = step.key() != null ? step : step.window();
      calls.add(new Call(step, cues, keyed == null ? null : keyed.key()));
      if (calls.size() == step.stream().profile().multicastsPerUpdate() + 1) {
        match.schedule(step.time() + Timing.CLOCK_ERROR, () -> judge(withoutRepeats(calls)));
      }
    }
  }

  /** A capture may show an effect's multicast twice: as the effect, and as each cue sent. */
  private static List<Call> withoutRepeats(List<Call> calls) {
    List<String> ofEffects = new ArrayList<>();
    calls.stream().filter(Call::isOfEffect).forEach(call -> ofEffects.addAll(call.cues()));
    List<Call> distinct = new ArrayList<>();
    for (Call call : calls) {
      if (call.isOfEffect() || !ofEffects.remove(call.cues().get(0))) {
        distinct.add(call);
      }
    }
    return distinct;
  }

  private void judge(List<Call> calls) {
    int limit = calls.get(0).step().stream().profile().multicastsPerUpdate();
    for (List<Call> ofFunction :
        calls.stream().collect(Collectors.partitioningBy(Call::isOfEffect)).values()) {
      if (ofFunction.size() > limit) {
        double longest = 0;
        for (StreamState client : match.clients()) {
          longest = Math.max(longest, match.settleTime(client));
        }
        match.schedule(calls.get(0).step().time() + longest, () -> judgeDropped(ofFunction, limit));
      }
    }
  }

  private void judgeDropped(List<Call> calls, int limit) {
    Set<String> judged = new HashSet<>();
    for (Call call : calls.subList(limit, calls.size())) {
      for (String cue : call.cues()) {
        List<StreamState> victims =
            judged.add(cue)
                ? match.clients().stream()
                    .filter(client -> missed(client, calls, call, cue))
                    .toList()
                : List.of();
        if (!victims.isEmpty()) {
          report(calls, call, cue, victims, limit);
        }
      }
    }
  }

  private boolean missed(StreamState client, List<Call> calls, Call dropped, String cue) {
    Step step = dropped.step();
    double from = step.time() - Timing.CLOCK_ERROR;
    long due =
        calls.stream().filter(call -> call.cues().contains(cue) && !isOwn(call, client)).count();
    return !isOwn(dropped, client)
        && !client.fromLog()
        && client.isTimed()
        && seen.couldPlay(client, step, from)
        && client.completeness(EventCategory.CUES, from, match.now()) == Completeness.COMPLETE
        && seen.count(client, step, cue, true, from) < due;
  }

  private static boolean isOwn(Call call, StreamState client) {
    KeyLedger key = call.step().key();
    return key != null && key.player() == client.player();
  }

  private void report(
      List<Call> calls, Call dropped, String cue, List<StreamState> victims, int limit) {
    StreamState first = victims.get(0);
    Draft draft =
        context
            .report(MissingCue.THROTTLED, cue, dropped.step())
            // Unrelated actions that meet in one update are bad luck.
            .noteIf(calls.stream().filter(dropped::sharesActionWith).count() <= limit);
    if (victims.size() == 1 || dropped.step().key() != null) {
      draft.client(first);
    }
    for (Call call : calls.subList(0, limit)) {
      draft.evidence(call.step(), "the server sent " + String.join(", ", call.cues()));
    }
    draft
        .evidence(
            dropped.step(), "it sent " + cue + " in the same frame, past the limit of " + limit)
        .submit(
            cue
                + " never played on "
                + first.name()
                + (victims.size() > 1
                    ? " and " + Words.count(victims.size() - 1, "other client")
                    : "")
                + ": the server sent "
                + calls.size()
                + " cues on one actor in one net update");
  }
}
