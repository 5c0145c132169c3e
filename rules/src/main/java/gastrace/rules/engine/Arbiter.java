package gastrace.rules.engine;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.rules.engine.RuleInfo.Rank;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds the findings on a key until every rule has had its say, and passes on the root cause alone.
 */
final class Arbiter {
  /** The ranks that have found something on one key. They outlive the key's steps. */
  private static final class Found {
    final Set<Rank> serious = EnumSet.noneOf(Rank.class);
    final Set<Rank> noted = EnumSet.noneOf(Rank.class);
    final Set<Rank> reported = EnumSet.noneOf(Rank.class);
  }

  private static final Found NOTHING = new Found();
  private static final Set<Rank> CORE = EnumSet.range(Rank.ORPHAN, Rank.CUE);

  /** A key that never settles is given up on after this many settling times. */
  private static final int MAX_WAITS = 30;

  private static final int MAX_SUBJECTS = 10_000;

  private record Held(RuleInfo rule, Finding finding) {}

  private final Attachment<Found> found = new Attachment<>();
  private final Match match;
  private final Set<String> selected;
  private final Set<List<String>> reportedOnce;
  private final Consumer<Finding> out;
  private final Attachment<List<Held>> held = new Attachment<>();

  /** {@code reportedOnce} is shared by the matches of an analysis. */
  Arbiter(
      Match match, Set<String> selected, Set<List<String>> reportedOnce, Consumer<Finding> out) {
    this.selected = selected;
    this.reportedOnce = reportedOnce;
    this.match = match;
    this.out = out;
  }

  Match match() {
    return match;
  }

  boolean isSelected(String rule) {
    return selected.contains(rule);
  }

  /** True once for each topic. Past the bound, it is true for every new one. */
  boolean isFirst(List<String> topic) {
    return reportedOnce.size() < MAX_SUBJECTS
        ? reportedOnce.add(topic)
        : !reportedOnce.contains(topic);
  }

  void unlessExplained(KeyLedger key, RuleInfo rule, Runnable work) {
    boolean settled = key.isSettled();
    key.player()
        .clock()
        .whenSettled(
            match.now(),
            () -> {
              if (!settled) {
                unlessExplained(key, rule, work);
              } else if (!isHidden(key, rule) && !key.isRefused()) {
                work.run();
              }
            });
  }

  void submit(Draft draft, Finding finding) {
    KeyLedger key = draft.key;
    if (key == null || draft.rule.rank().compareTo(Rank.INDEPENDENT) >= 0) {
      out.accept(finding);
      return;
    }
    Found ranks = found.getOrNew(key, Found::new);
    (finding.severity() == Severity.NOTE ? ranks.noted : ranks.serious).add(draft.rule.rank());
    List<Held> findings = held.get(key);
    if (findings == null) {
      findings = new ArrayList<>(2);
      held.set(key, findings);
      await(key, 0);
    }
    findings.add(new Held(draft.rule, finding));
  }

  /**
   * A value is judged up to a settling time after its key, so one more passes once the key has
   * settled.
   */
  private void await(KeyLedger key, int waits) {
    boolean last = key.isSettled() || waits == MAX_WAITS;
    // A cue's echo is awaited for two, so a finding that no core rule has joined yet waits that
    // long.
    int times = last && Collections.disjoint(on(key).serious, CORE) ? 2 : 1;
    SettlingClock clock = key.player().clock();
    clock.when(
        match.now(),
        times * clock.settle(),
        last ? () -> release(key) : () -> await(key, waits + 1));
  }

  private void release(KeyLedger key) {
    List<Held> findings = requireNonNull(held.remove(key));
    findings.sort((one, other) -> other.finding().severity().compareTo(one.finding().severity()));
    Set<List<String>> passed = new HashSet<>();
    for (Held one : findings) {
      Finding finding = one.finding();

      boolean repeat =
          one.rule().isCore()
              ? on(key).reported.contains(one.rule().rank())
              : !passed.add(Arrays.asList(finding.rule(), finding.subject(), finding.client()));
      if (!repeat && !isHidden(key, one.rule())) {
        on(key).reported.add(one.rule().rank());
        out.accept(finding);
      }
    }
  }

  private boolean isHidden(KeyLedger key, RuleInfo rule) {
    for (Rank other : on(key).serious) {
      if (other.compareTo(rule.rank()) < 0) {
        return true;
      }
    }
    // A task's key and its activation are one action, whichever of them a rule names.
    Found onActivation = on(key.activation());
    if (!rule.isCore()) {
      boolean explained = hasCore(onActivation);
      for (KeyLedger kin : key.keyTree()) {
        explained |= hasCore(on(kin));
      }
      return explained;
    }
    for (KeyLedger ancestor = key.parent(); ancestor != null; ancestor = ancestor.parent()) {
      if (on(ancestor).serious.contains(Rank.ORPHAN)) {
        return true;
      }
    }
    return onActivation.serious.contains(Rank.CAN_APPLY)
        && Rank.CAN_APPLY.compareTo(rule.rank()) < 0;
  }

  private static boolean hasCore(Found ranks) {
    return ranks != NOTHING
        && !(Collections.disjoint(ranks.serious, CORE) && Collections.disjoint(ranks.noted, CORE));
  }

  private Found on(@Nullable KeyLedger key) {
    return Objects.requireNonNullElse(found.get(key), NOTHING);
  }
}
