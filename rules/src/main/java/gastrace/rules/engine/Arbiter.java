package gastrace.rules.engine;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.ledger.KeyLedger;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.SettlingClock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Holds the findings on a key until every rule has had its say, and passes on the root cause alone.
 */
final class Arbiter {
  /**
   * A key's marks: one bit for each rank that found something serious, one for each that made a
   * note, one for each that reported.
   */
  private static final int NOTED = 16;

  private static final int REPORTED = 32;
  private static final long CORE = (1L << bit(RuleInfo.Rank.FURTHER)) - 1;
  private static final long ORPHAN = 1L << bit(RuleInfo.Rank.ORPHAN);
  private static final long CAN_APPLY = 1L << bit(RuleInfo.Rank.CAN_APPLY);

  /** A key that never settles is given up on after this many settling times. */
  private static final int MAX_WAITS = 30;

  private static final int MAX_SUBJECTS = 10_000;

  private record Held(RuleInfo rule, Finding finding) {}

  private final Match match;
  private final Set<String> selected;
  private final Set<List<String>> reportedOnce;
  private final Consumer<Finding> out;
  private final IdentityHashMap<KeyLedger, List<Held>> held = new IdentityHashMap<>();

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
    if (key == null || draft.rule.rank() == RuleInfo.Rank.INDEPENDENT) {
      out.accept(finding);
      return;
    }
    key.mark(bit(draft.rule.rank()) + (finding.severity() == Severity.NOTE ? NOTED : 0));
    List<Held> findings = held.get(key);
    if (findings == null) {
      findings = new ArrayList<>(2);
      held.put(key, findings);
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
    int times = last && (key.marks() & CORE) == 0 ? 2 : 1;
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
      int reported = REPORTED + bit(one.rule().rank());
      boolean repeat =
          one.rule().isCore()
              ? (key.marks() & (1L << reported)) != 0
              : !passed.add(Arrays.asList(finding.rule(), finding.subject(), finding.client()));
      if (!repeat && !isHidden(key, one.rule())) {
        key.mark(reported);
        out.accept(finding);
      }
    }
  }

  static boolean isHidden(KeyLedger key, RuleInfo rule) {
    long earlier = (1L << bit(rule.rank())) - 1;
    if (rule.isCore()) {
      long orphaned = 0;
      for (KeyLedger ancestor = key.parent(); ancestor != null; ancestor = ancestor.parent()) {
        orphaned |= ancestor.marks() & ORPHAN;
      }
      // A task's key and its activation are one action, whichever of them a rule names.
      KeyLedger activation = key.activation();
      return ((key.marks() | (activation == null ? 0 : activation.marks() & CAN_APPLY)) & earlier)
              != 0
          || orphaned != 0;
    }
    KeyLedger activation = key.activation();
    long marks = activation == null ? 0 : activation.marks();
    for (KeyLedger relative : key.keyTree()) {
      marks |= relative.marks();
    }
    return ((marks | marks >>> NOTED) & CORE) != 0 || (key.marks() & earlier) != 0;
  }

  @SuppressWarnings("EnumOrdinal") // The order of the ranks is their meaning.
  private static int bit(RuleInfo.Rank rank) {
    return rank.ordinal();
  }
}
