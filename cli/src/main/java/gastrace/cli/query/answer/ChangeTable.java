package gastrace.cli.query.answer;

import gastrace.cli.history.Key;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.history.Session;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Moment;
import gastrace.cli.query.table.Row;
import gastrace.cli.query.table.Selection;
import gastrace.parsers.event.Capability;
import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Picks the changes that {@code why} shows: those behind a finding, and the latest on each side.
 *
 * @param at null for the whole trace
 */
record ChangeTable(Question question, @Nullable Moment at) {
  private static final int LATEST_PER_STREAM = 5;
  private static final int MOST_UNDER_KEYS = 20;

  /**
   * {@code all} is in match order, and {@code inForce} holds the findings that were told in full.
   */
  void addTo(Answer answer, List<SubjectChange> all, List<FindingSpan> inForce) {
    Set<Key> blamed = new HashSet<>();
    Set<String> proof = new HashSet<>();
    for (FindingSpan span : inForce) {
      Stream.ofNullable(question.history().keyOf(span.finding(), span.session()))
          .forEach(blamed::add);
      span.finding().evidence().forEach(step -> proof.add(step.place()));
    }
    Predicate<SubjectChange> isBlamed =
        change ->
            proof.contains(change.entry().place())
                || change.keys().stream().anyMatch(blamed::contains);
    Predicate<@Nullable String> isAsked = question.clientFilter();
    Selection selection = question.selection();
    Predicate<Row> filters =
        selection.without("client").test(SubjectChange.COLUMNS, question.clock());
    boolean anyActor = !selection.only("actor").filters().isEmpty();
    List<SubjectChange> listed = new ArrayList<>();
    int unowned = 0;
    for (SubjectChange change : all) {
      Session session = change.entry().session();
      if (!isBlamed.test(change)
          && ((at != null && change.entry().position() > at.to(session))
              || (change.isSeenByOther() && !anyActor))) {
        continue;
      }
      String client = change.client();
      boolean unknown =
          client == null && !change.entry().stream().shows(Capability.SHARED_ACTOR_IDS);
      if (isAsked.test(client) || (unknown && session.clients().size() == 1)) {
        listed.add(change);
      } else if (unknown) {
        unowned++;
      }
    }
    listed.removeIf(change -> !filters.test(change.row()));
    boolean whole =
        !selection.by().isEmpty()
            || !selection.sort().isEmpty()
            || selection.limit() < Long.MAX_VALUE;
    List<SubjectChange> shown = whole ? listed : latest(listed, isBlamed);
    answer
        .prose("")
        .prose("What changed it:")
        .table(
            question.arranged(
                "changes", SubjectChange.COLUMNS, shown.stream().map(SubjectChange::row)))
        .note(
            shown.size() == listed.size()
                ? null
                : "these are %d of %d changes: the latest on each side%s. --sort time lists all"
                    .formatted(
                        shown.size(),
                        listed.size(),
                        inForce.isEmpty() ? "" : ", and those behind a finding"))
        .note(
            unowned == 0
                ? null
                : "left out: "
                    + Words.count(unowned, "change")
                    + " on the server under no client's key. Leave out client= to see them");
  }

  private static List<SubjectChange> latest(
      List<SubjectChange> changes, Predicate<SubjectChange> isBlamed) {
    Map<RecordedStream, Integer> taken = new HashMap<>();
    List<SubjectChange> shown = new ArrayList<>();
    Set<SubjectChange> blamed =
        changes.stream().filter(isBlamed).limit(MOST_UNDER_KEYS).collect(Collectors.toSet());
    for (int i = changes.size() - 1; i >= 0; i--) {
      SubjectChange change = changes.get(i);
      if (taken.merge(change.entry().stream(), 1, Integer::sum) <= LATEST_PER_STREAM
          || blamed.contains(change)) {
        shown.add(change);
      }
    }
    Collections.reverse(shown);
    return shown;
  }
}
