package gastrace.rules.engine;

import gastrace.parsers.event.Mention;
import gastrace.parsers.event.Stall;
import gastrace.parsers.ledger.Completeness;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.model.Observation;
import gastrace.parsers.model.WrongFor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A finding that a rule is putting together. */
public final class Draft {
  private record Proof(Step step, String note) {}

  final RuleInfo rule;
  final String subject;
  @Nullable KeyLedger key;

  private final Cause cause;
  private final Step at;
  private final Arbiter arbiter;
  private final List<Proof> proofs = new ArrayList<>(4);
  private final @Nullable WrongFor wrongFor;
  private Confidence confidence;
  private @Nullable StreamState client;
  private @Nullable String actor;
  private String fix;
  private List<Mention> about = List.of();
  private List<StreamState> affected = List.of();
  private @Nullable String reason;
  private boolean standsForMore;
  private boolean note;
  private boolean dropped;

  Draft(RuleInfo rule, Cause cause, String subject, Observation record, Arbiter arbiter) {
    this.rule = rule;
    this.cause = cause;
    this.subject = subject;
    this.at = record.at();
    this.arbiter = arbiter;
    this.key = record.key();
    this.wrongFor = at.stream().isTimed() ? record.wrongFor() : null;
    this.fix = cause.fix();
    this.client = record.client();
    this.actor = at.event().actor() == null ? null : at.actor().label();
    this.dropped = record.basis() == Completeness.MISSING;
    this.confidence =
        record.basis() == Completeness.COMPLETE ? Confidence.CONFIRMED : Confidence.SUSPECTED;
  }

  public Draft on(@Nullable KeyLedger blamed) {
    key = blamed;
    return this;
  }

  public Draft client(StreamState concerned) {
    client = concerned;
    return this;
  }

  /** For a subject that stands for many assets or tags: those of this occurrence. */
  public Draft about(List<Mention> names) {
    about = names;
    return this;
  }

  /** For a fault that reaches several clients at once. */
  public Draft affects(List<StreamState> clients) {
    affected = clients;
    return this;
  }

  /** What the engine gave as the reason, which may differ within one cause. */
  public Draft reason(String stated) {
    reason = stated;
    return this;
  }

  public Draft fix(String advice) {
    fix = advice;
    return this;
  }

  public Draft suspectedIf(boolean unsure) {
    confidence = unsure ? Confidence.SUSPECTED : confidence;
    return this;
  }

  /** For ordinary latency and engine quirks. */
  public Draft noteIf(boolean harmless) {
    note |= harmless;
    return this;
  }

  /** Adds a line of proof, if the step is known. */
  public Draft evidence(@Nullable Step step, String what) {
    if (step != null) {
      proofs.add(new Proof(step, what));
    }
    return this;
  }

  /**
   * As {@link #evidence(Step, String)}, with a {@code %s} for each value. Text from a trace goes in
   * the values.
   */
  public Draft evidence(@Nullable Step step, String template, @Nullable Object... values) {
    return step == null || dropped ? this : evidence(step, Words.fill(template, values));
  }

  /** Adds the line with a key's verdict: the server's if the input has it, else the client's. */
  public Draft verdictOf(@Nullable KeyLedger judged) {
    if (judged == null) {
      return this;
    }
    return evidence(
        judged.serverVerdict() != null ? judged.serverVerdict() : judged.heardVerdict(),
        "the server %s key %s%s%s",
        judged.verdict() == KeyLedger.Verdict.REJECTED ? "rejected" : "accepted",
        judged.number(),
        Words.after(", ", judged.ability()),
        Words.after(": ", judged.reason()));
  }

  /** Drops the finding if the named rule is running, since that rule reports the same fault. */
  public Draft leaveTo(String otherRule, boolean applies) {
    dropped |= applies && arbiter.isSelected(otherRule);
    return this;
  }

  /** Drops all but the first finding on this subject and ability in the analysis. */
  public Draft oncePerSubject() {
    return once("");
  }

  /** Drops all but the first finding with this subject, cause and ability in the analysis. */
  public Draft oncePerCause() {
    return once(cause.name());
  }

  private Draft once(String part) {
    standsForMore = true;
    // A baseline names the ability, so which one comes first must not matter.
    dropped =
        dropped
            || !arbiter.isFirst(
                List.of(rule.name(), subject, part, String.valueOf(Words.ability(key))));
    return this;
  }

  /** As {@link #submit(String)}, with a {@code %s} for each value. */
  public void submit(String template, @Nullable Object... values) {
    submit(Words.fill(template, values));
  }

  public void submit(String message) {
    if (dropped) {
      return;
    }
    if (proofs.isEmpty()) {
      proofs.add(new Proof(at, message));
    }
    proofs.sort((one, other) -> inMatchOrder(one.step(), other.step()));
    List<Evidence> evidence = new ArrayList<>(proofs.size());
    Set<Mention> mentions = new HashSet<>();
    if (rule.subject() != null) {
      mentions.add(new Mention(rule.subject(), subject));
    }
    Mentions.collect(at, subject, mentions);
    for (Proof proof : proofs) {
      Mentions.collect(proof.step(), subject, mentions);
      evidence.add(
          Evidence.of(proof.step().event(), arbiter.match(), timeOf(proof.step()), proof.note()));
    }
    StreamState shown = client != null || key == null ? client : key.player().client();
    mentionStall(shown != null ? shown : at.stream(), evidence);
    String named =
        actor != null || key == null
            ? actor
            : shown == null ? key.actor() : shown.label(key.actor());

    arbiter.submit(
        this,
        new Finding(
            rule.name(),
            severity(),
            confidence,
            cause.label(),
            subject,
            arbiter.match().number(),
            arbiter.match().session(),
            timeOf(at),
            arbiter.match().wallClockAtZero() + timeOf(at),
            shown == null ? null : shown.name(),
            key == null ? null : key.id(),
            named,
            Words.ability(key),
            message,
            fix,
            evidence,
            context(shown != null ? shown : at.stream()),
            mentions,
            about,
            impact(shown)));
  }

  private Impact impact(@Nullable StreamState shown) {
    List<StreamState> clients = affected.isEmpty() && shown != null ? List.of(shown) : affected;
    return new Impact(
        clients.stream().map(StreamState::name).toList(),
        wrongFor != null && wrongFor.seconds() > 0 ? wrongFor : null,
        reason,
        standsForMore);
  }

  private List<Evidence> context(StreamState affected) {
    Set<String> actors = new HashSet<>();
    for (Proof proof : proofs) {
      actors.add(proof.step().event().actor());
    }
    actors.add(
        key == null || key.serverVerdict() == null ? null : key.serverVerdict().event().actor());
    actors.remove(null);
    return FindingContext.of(arbiter.match(), affected, actors, timeOf(at));
  }

  /** The finding holds although the clock stopped, but the reader will want to know of it. */
  private void mentionStall(StreamState stalled, List<Evidence> evidence) {
    SettlingClock clock = stalled.clock();
    Stall stall =
        clock.stallIn(
            proofs.get(0).step().time(),
            proofs.get(proofs.size() - 1).step().time() + clock.settle());
    if (stall != null) {
      int place = (int) evidence.stream().filter(earlier -> earlier.time() < stall.to()).count();
      String allowed = Words.stall(stall) + "; the finding allows for that";
      evidence.add(
          Math.max(1, place), Evidence.of(stall.end(), arbiter.match(), stall.to(), allowed));
    }
  }

  /** The two sides of an editor log share frames, and there the lines give the order. */
  private static int inMatchOrder(Step one, Step other) {
    int byTime = Double.compare(one.time(), other.time());
    int byFile = one.event().stream().path().compareTo(other.event().stream().path());
    return byTime != 0
        ? byTime
        : byFile != 0 ? byFile : Long.compare(one.event().order(), other.event().order());
  }

  private Severity severity() {
    if (note) {
      return Severity.NOTE;
    }
    return rule.severity() == Severity.ERROR && confidence == Confidence.SUSPECTED
        ? Severity.WARNING
        : rule.severity();
  }

  private static double timeOf(Step step) {
    return step.stream().isTimed() ? step.time() : Double.NaN;
  }
}
