package gastrace.cli.report;

import gastrace.cli.gate.Batch;
import gastrace.cli.gate.Checked;
import gastrace.cli.gate.Outcome;
import gastrace.parsers.event.WallClock;
import gastrace.parsers.ledger.KeyTotals;
import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.FindingGroups;
import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A finding in words, for the formats that carry it as one message. */
final class Prose {
  private static final int REASONS_IN_HEADLINE = 3;

  private Prose() {}

  private static String stampedStep(Evidence step) {
    String clock = WallClock.timeOfDay(step.clock());
    return step(step) + (clock == null ? "" : " (" + clock + ")");
  }

  static String step(Evidence step) {
    return step.place() + " " + step.note();
  }

  /** One line, safe for a terminal. */
  static String headline(FindingGroups.Group group) {
    return claim(group) + (group.count() > 1 ? " (" + times(group) + ")" : "");
  }

  /** What is true of every occurrence, safe for a terminal. */
  static String claim(FindingGroups.Group group) {
    return Plain.text(
        group.hasOneMessage()
            ? group.worst().message()
            : Catalog.headline(group.worst())
                + (group.reasons().size() > 1 ? ": " + reasons(group, REASONS_IN_HEADLINE) : ""));
  }

  /** For a group whose occurrences differ: the one whose proof follows. */
  static String example(FindingGroups.Group group) {
    return "for example: " + group.worst().message();
  }

  /** Such as {@code 5 times, 2 as errors}. */
  static String times(FindingGroups.Group group) {
    return group.count() + " times" + mix(group);
  }

  /** What follows a count: how many are as severe as the worst, and baselined, unless all are. */
  static String mix(FindingGroups.Group group) {
    long worst = group.countAsWorst();
    String severity = group.worst().severity().label() + (worst == 1 ? "" : "s");
    boolean someKnown = group.known() > 0 && group.known() < group.count();
    return (worst == group.count() ? "" : ", " + worst + " as " + severity)
        + (someKnown ? ", " + group.known() + " baselined" : "");
  }

  /** Such as {@code 40 Status.Stunned, 1 Status.Dead}. */
  static String reasons(FindingGroups.Group group, int limit) {
    StringJoiner reasons = new StringJoiner(", ");
    long rest = group.count();
    for (Map.Entry<String, Long> reason :
        group.reasons().mostFrequentFirst().stream().limit(limit).toList()) {
      reasons.add(reason.getValue() + " " + reason.getKey());
      rest -= reason.getValue();
    }
    return reasons + (rest > 0 ? ", " + Words.count(rest, "other") : "");
  }

  /** Such as {@code GE_Hit (12), Hit.Frost (8)}; empty if the group is about its subject alone. */
  static String names(FindingGroups.Group group) {
    StringJoiner names = new StringJoiner(", ", "", group.names().hasMore() ? " and others" : "");
    for (Map.Entry<String, Long> name : group.names().mostFrequentFirst()) {
      names.add(name.getKey() + " (" + name.getValue() + ")");
    }
    return names.toString();
  }

  /** The headline, the proof and the fix, on several lines. */
  static String details(FindingGroups.Group group, Outcome outcome) {
    Finding worst = group.worst();
    List<String> lines = new ArrayList<>();
    if (!group.hasOneMessage()) {
      lines.add(example(group));
    }
    lines.add(FindingText.context(worst, outcome.result().sessions() > 1));
    worst.evidence().forEach(step -> lines.add(stampedStep(step)));
    worst.context().forEach(line -> lines.add("nearby: " + stampedStep(line)));
    if (group.names().size() > 0) {
      lines.add("names: " + names(group));
    }
    String remark = outcome.result().remark(worst);
    if (outcome.result().matches().size() > 1) {
      // A rate would be taken over all of them.
      outcome
          .triage()
          .countsByMatch(worst)
          .forEach(
              (match, count) -> lines.add("in match " + match + ": " + Words.count(count, "time")));
    } else if (remark != null) {
      lines.add("rate: " + remark);
    }
    lines.add("fix: " + worst.fix());
    return (outcome.isBaselined(group) ? "(baselined) " : "")
        + headline(group)
        + lines.stream().map(line -> "\n  " + Plain.text(line)).collect(Collectors.joining());
  }

  /** Such as {@code in 2 of 3 matches, 7 times}. */
  static String spread(Batch.Ranked ranked, Batch batch) {
    String times = Words.count(ranked.count(), "time");
    int matches = batch.matches().size();
    return matches == 1
        ? times
        : "in " + ranked.matches().size() + " of " + matches + " matches, " + times;
  }

  /** A match in one line, or why it could not be read. */
  static String totals(Checked match) {
    Outcome outcome = match.outcome();
    if (outcome == null) {
      return match.failure();
    }
    String fault = outcome.inputFault();
    return TextReport.totals(outcome) + (fault == null ? "" : " (" + fault + ")");
  }

  /** The totals, without a count of acceptances that the input could not have shown. */
  static String keys(KeyTotals keys) {
    String total = Words.count(keys.total(), "prediction key");
    if (keys.showsAcceptances()) {
      return total + ": " + keys.accepted() + " accepted, " + keys.rejected() + " rejected";
    }
    String rejections = Words.count(keys.rejected(), "rejection");
    return keys.total() == keys.rejected() ? rejections : total + ", " + rejections;
  }
}
