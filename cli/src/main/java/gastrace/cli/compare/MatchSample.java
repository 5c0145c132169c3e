package gastrace.cli.compare;

import static java.util.Objects.requireNonNull;

import gastrace.cli.gate.Outcome;
import gastrace.cli.gate.Reported;
import gastrace.cli.report.Report;
import gastrace.parsers.event.Fact;
import gastrace.parsers.event.Mention;
import gastrace.parsers.event.ValueCause;
import gastrace.parsers.ledger.Step;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.ability.AnsweredActivation;
import gastrace.rules.engine.AbilityFigures;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Figures;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Mentions;
import gastrace.rules.engine.RuleInfo;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One match of a build: its outcome, and how far its samples depend on each other. Where a method
 * takes an ability, null means all of them.
 */
public final class MatchSample implements Report {
  private final Map<Identity, Bursts> occurrences = new HashMap<>();
  private final Map<Identity, Finding> worst = new LinkedHashMap<>();
  private final Map<@Nullable String, Bursts> rejections = new HashMap<>();
  private final Map<@Nullable String, Set<String>> clients = new HashMap<>();
  private final Set<Mention> named = new HashSet<>();
  private @Nullable Outcome outcome;

  @Override
  public void restart() {
    Stream.of(occurrences, worst, rejections, clients).forEach(Map::clear);
    named.clear();
  }

  @Override
  public void onMatch(Model model) {
    model.on(Fact.class, this::noteNames);
    model.on(
        AnsweredActivation.ALL,
        answer -> {
          note(answer, answer.ability());
          note(answer, null);
        });
  }

  /** An actor has its attributes from the start, whether or not anything uses them. */
  private void noteNames(Step step, Fact fact) {
    if (!(fact instanceof Fact.Attribute value && value.cause() == ValueCause.INITIAL)) {
      Mentions.collect(step, "", named);
    }
  }

  private void note(AnsweredActivation answer, @Nullable String ability) {
    Step step =
        answer.key().opened() != null ? answer.key().opened() : answer.key().serverVerdict();
    String client = step == null ? "" : step.stream().name();
    clients.computeIfAbsent(ability, unused -> new HashSet<>()).add(client);
    if (answer.rejected()) {
      rejections
          .computeIfAbsent(ability, unused -> new Bursts())
          .add(client, step == null || !step.stream().isTimed() ? Double.NaN : step.time());
    }
  }

  @Override
  public void occurrence(Reported reported) {
    Finding finding = reported.finding();
    Identity identity = Identity.of(finding);
    occurrences
        .computeIfAbsent(identity, unused -> new Bursts())
        .add(String.valueOf(finding.client()), finding.time());
    worst.merge(identity, finding, MatchSample::worse);
  }

  static Finding worse(Finding first, Finding next) {
    return first.severity().atLeast(next.severity()) ? first : next;
  }

  @Override
  public void finish(Outcome finished) {
    outcome = finished;
  }

  Outcome outcome() {
    return requireNonNull(outcome);
  }

  /** The first occurrence of each finding's highest severity. */
  Map<Identity, Finding> findings() {
    return worst;
  }

  Bursts occurrences(Identity finding) {
    return occurrences.getOrDefault(finding, new Bursts());
  }

  /**
   * Its ability's activations. Without an ability they all count, if its trigger occurred at all.
   */
  long chances(Finding example) {
    Mention trigger = trigger(example);
    boolean possible =
        trigger == null || named.contains(trigger) || worst.containsKey(Identity.of(example));
    return possible ? figures(example.ability()).activations() : 0;
  }

  /**
   * What must occur for a finding without an ability to be possible; null if that is not known. A
   * project may forbid an effect, a cue or a tag outright, and then its absence is the fix.
   */
  static @Nullable Mention trigger(Finding example) {
    boolean own = example.rule().startsWith(RuleInfo.PROJECT_PREFIX);
    return example.mentions().stream()
        .filter(name -> example.ability() == null && name.name().equals(example.subject()))
        .filter(name -> !own || name.kind() == Mention.Kind.ATTRIBUTE)
        .min(Comparator.comparing(Mention::kind))
        .orElse(null);
  }

  Bursts rejections(@Nullable String ability) {
    return rejections.getOrDefault(ability, new Bursts());
  }

  /** How many clients activated it. */
  int clients(@Nullable String ability) {
    return clients.getOrDefault(ability, Set.of()).size();
  }

  Figures figures(@Nullable String ability) {
    AbilityFigures figures = outcome().result().figures();
    return ability == null ? figures.total() : figures.of(ability);
  }

  Coverage coverage(String rule) {
    return requireNonNull(outcome().result().coverage().get(rule));
  }

  /** Whether it would have shown what the rule found in {@code other}. A log shows less. */
  boolean seesAsWellAs(MatchSample other, String rule) {
    Coverage own = coverage(rule);
    return (own.isFull()
            || (own.state() == Coverage.State.PARTIAL && own.equals(other.coverage(rule))))
        && (!outcome().result().fromLog() || other.outcome().result().fromLog());
  }
}
