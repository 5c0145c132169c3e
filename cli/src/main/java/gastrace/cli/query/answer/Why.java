package gastrace.cli.query.answer;

import gastrace.cli.history.History;
import gastrace.cli.history.Key;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.history.Session;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.Moment;
import gastrace.cli.query.table.QueryException;
import gastrace.cli.query.table.Table;
import gastrace.parsers.event.Capability;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Mention;
import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.RuleInfo;
import gastrace.rules.engine.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** From a symptom to its cause: the findings in force, and what changed a thing on each side. */
public final class Why {
  public static final Columns COLUMNS = SubjectChange.COLUMNS;

  private static final int FINDINGS_IN_FULL = 3;

  private final Question question;
  private final History history;
  private final Subject subject;
  private final @Nullable Moment at;
  private final Predicate<@Nullable String> isAsked;
  private final Answer answer = new Answer();

  private Why(Question question, Subject subject) {
    this.question = question;
    this.history = question.history();
    this.subject = subject;
    this.at = question.options().containsKey("--at") ? question.at() : null;
    this.isAsked = question.clientFilter();
  }

  public static Answer why(Question question) {
    Subject subject = Subject.typed(question);
    return subject == null ? unnamed(question) : new Why(question, subject).answer();
  }

  /** A name that the trace lacks is a slip of the pen, unless the trace could not have shown it. */
  private static Answer unnamed(Question question) {
    String typed = question.arguments().get(0);
    QueryException unknown =
        QueryException.unknown("name", typed, Subject.all(question.history()).keySet());
    Set<Mention.Kind> possible =
        typed.contains(".")
            ? EnumSet.of(
                typed.toLowerCase(Locale.ROOT).startsWith("gameplaycue.")
                    ? Mention.Kind.CUE
                    : Mention.Kind.TAG)
            : EnumSet.of(Mention.Kind.ATTRIBUTE, Mention.Kind.EFFECT, Mention.Kind.ABILITY);
    List<String> unrecorded =
        possible.stream()
            .filter(
                kind ->
                    question.events().streams().stream()
                        .noneMatch(stream -> Subject.isShown(kind, stream)))
            .map(kind -> Subject.shownBy(kind).label())
            .toList();
    if (unrecorded.isEmpty()) {
      throw unknown;
    }
    return new Answer()
        .data(new Table("findings", Overview.FINDINGS, Stream.of()))
        .data(new Table("changes", COLUMNS, Stream.of()))
        .note(
            "this input cannot show what happened to %s: it never names it, and records no %s. %s"
                .formatted(
                    typed,
                    String.join(", ", unrecorded),
                    possible.contains(Mention.Kind.TAG)
                        ? "A capture shows tags"
                        : "gastrace setup prints what to switch on"));
  }

  private Answer answer() {
    List<Session> sessions =
        history.sessions().stream()
            .filter(session -> at == null || at.in(session) > Double.NEGATIVE_INFINITY)
            .toList();
    requireClient(sessions);
    List<SubjectChange> changes =
        SubjectChange.of(question, subject).stream()
            .filter(change -> sessions.contains(change.entry().session()))
            .toList();
    List<Differences.Span> differences =
        Differences.spans(question).stream()
            .filter(span -> isAsked.test(span.client().stream().name()))
            .toList();
    List<FindingSpan> related = related(sessions, changes, differences);
    List<FindingSpan> inForce =
        related.stream()
            .filter(span -> at == null || span.touches(at))
            .sorted(
                Comparator.comparing((FindingSpan span) -> span.finding().severity())
                    .reversed()
                    .thenComparing(span -> !subject.name().equals(span.finding().subject())))
            .toList();
    List<Differences.Span> apart =
        differences.stream()
            .filter(span -> span.name().equals(subject.name()) && touches(span))
            .toList();
    if (inForce.isEmpty()) {
      tellNothingFound(sessions, !apart.isEmpty());
    } else {
      tellFindings(inForce);
    }
    answer.data(
        new Table(
            "findings",
            Overview.FINDINGS,
            inForce.stream().map(span -> Overview.row(question, span.number(), span.finding()))));
    List<FindingSpan> others = new ArrayList<>(related);
    others.removeAll(new HashSet<>(inForce));
    if (!others.isEmpty()) {
      answer.prose("At other times: " + numbers(others) + ". Leave out --at to see them.");
    }
    Table table =
        new Table("differences", Differences.COLUMNS, apart.stream().map(Differences.Span::row));
    if (apart.isEmpty()) {
      answer.data(table);
    } else {
      answer.prose("").prose("Where the sides disagreed:").table(table);
    }
    new ChangeTable(question, at)
        .addTo(answer, changes, inForce.subList(0, Math.min(FINDINGS_IN_FULL, inForce.size())));
    noteLimits(sessions);
    return answer;
  }

  /** Otherwise a mistyped client would read as a healthy one. */
  private void requireClient(List<Session> sessions) {
    Set<String> clients = new TreeSet<>();
    sessions.forEach(session -> session.clients().forEach(client -> clients.add(client.name())));
    question.keys().flatMap(key -> Stream.ofNullable(key.client())).forEach(clients::add);
    if (!isAsked.test(null) && clients.stream().noneMatch(isAsked)) {
      throw new QueryException(
          "no client passes that filter. "
              + (clients.isEmpty()
                  ? "The input names none"
                  : "Choose from: " + QueryException.some(clients)));
    }
  }

  /** Those that name the subject, or that are on an activation which changed it. */
  private List<FindingSpan> related(
      List<Session> sessions, List<SubjectChange> changes, List<Differences.Span> differences) {
    Set<Key> changing = new HashSet<>();
    changes.forEach(change -> changing.addAll(change.keys()));
    List<FindingSpan> related = new ArrayList<>();
    for (int i = 0; i < history.findings().size(); i++) {
      question.checkpoint().run();
      Finding finding = history.findings().get(i);
      Session session = history.match(finding.match());
      if (sessions.contains(session)
          && (finding.client() == null || isAsked.test(finding.client()))
          && (subject.isNamedBy(finding)
              || (changing.contains(history.keyOf(finding, session))
                  && !isAboutAnother(finding)))) {
        related.add(FindingSpan.of(question, i + 1, differences));
      }
    }
    return related;
  }

  /** A key does many things, and a wrong value or cue among them leaves the others right. */
  private static boolean isAboutAnother(Finding finding) {
    return Stream.of(Mention.Kind.ATTRIBUTE, Mention.Kind.CUE, Mention.Kind.TAG)
        .anyMatch(kind -> finding.mentions().contains(new Mention(kind, finding.subject())));
  }

  private boolean touches(Differences.Span span) {
    Session session = span.client().stream().session();
    return at == null || (span.from() <= at.to(session) && span.until() >= at.from(session));
  }

  private String when() {
    return Words.after(" at ", question.options().get("--at"));
  }

  private void tellFindings(List<FindingSpan> inForce) {
    answer.prose(subject.name() + when() + ": " + Words.count(inForce.size(), "finding") + ".");
    Set<List<String>> told = new HashSet<>();
    List<FindingSpan> rest = new ArrayList<>();
    for (FindingSpan span : inForce) {
      if (told.size() < FINDINGS_IN_FULL && told.add(span.finding().identity())) {
        answer.prose("");
        Overview.describe(question, span.finding(), answer);
        if (Double.isInfinite(span.until())) {
          answer.prose("  The input does not show this being put right.");
        }
      } else {
        rest.add(span);
      }
    }
    if (!rest.isEmpty()) {
      answer.prose("").prose("Also: " + numbers(rest) + ". finding N shows one.");
    }
  }

  private static String numbers(List<FindingSpan> spans) {
    return (spans.size() == 1 ? "finding " : "findings ")
        + QueryException.some(
            spans.stream()
                .map(span -> span.number() + " (" + span.finding().rule() + ")")
                .toList());
  }

  /** Silence is a pass only where the rules had what they need. */
  private void tellNothingFound(List<Session> sessions, boolean disagreed) {
    Map<String, Coverage> coverage = question.recording().outcome().result().coverage();
    boolean anyCore = subject.rules().stream().anyMatch(RuleInfo::isCore);
    boolean covered = at == null || asked(sessions).anyMatch(this::wasRunning);
    List<String> checked = new ArrayList<>();
    List<String> gaps =
        new ArrayList<>(covered ? List.of() : List.of("the input does not cover that time"));
    covered &=
        asked(sessions)
            .allMatch(
                stream -> subject.kinds().stream().anyMatch(kind -> Subject.isShown(kind, stream)));
    for (RuleInfo rule : subject.rules()) {
      Coverage known = coverage.getOrDefault(rule.name(), Coverage.none("it was not selected"));
      if (known.isFull()) {
        checked.add(rule.name());
      } else if (rule.onByDefault() || coverage.containsKey(rule.name())) {
        covered &= anyCore && !rule.isCore();
        gaps.add(
            rule.name()
                + (known.state() == Coverage.State.NONE
                    ? " did not check it: "
                    : " checked it only in part: ")
                + known.reason());
      }
    }
    String about = subject.name() + when();
    answer.verdict(
        disagreed
            ? "No finding concerns " + about + ", but the sides disagreed about it."
            : covered && !checked.isEmpty()
                ? "Nothing was found wrong with "
                    + about
                    + ". Checked by "
                    + String.join(", ", checked)
                    + "."
                : "No finding concerns "
                    + about
                    + ", but this input cannot show that it was right.");
    gaps.forEach(answer::note);
  }

  /** The clients that the question is about or, in an input without any, the servers. */
  private Stream<RecordedStream> asked(List<Session> sessions) {
    return sessions.stream()
        .flatMap(session -> session.streams().stream())
        .filter(
            stream ->
                stream.isClient()
                    ? isAsked.test(stream.name())
                    : stream.session().clients().isEmpty());
  }

  private boolean wasRunning(RecordedStream stream) {
    return at == null
        || (stream.isTimed()
            && at.from(stream.session()) <= stream.lastTime()
            && at.to(stream.session()) >= stream.firstTime());
  }

  private void noteLimits(List<Session> sessions) {
    for (Mention.Kind kind : subject.kinds()) {
      EventCategory category = Subject.shownBy(kind);
      List<String> silent =
          Stream.concat(
                  asked(sessions),
                  sessions.stream().flatMap(session -> Stream.ofNullable(session.server())))
              .filter(stream -> !Subject.isShown(kind, stream))
              .map(RecordedStream::name)
              .distinct()
              .toList();
      answer.note(
          silent.isEmpty()
              ? null
              : "changes may be missing, because "
                  + category.label()
                  + " are not recorded on "
                  + QueryException.some(silent));
    }
    if (subject.kinds().contains(Mention.Kind.ATTRIBUTE)) {
      answer.note(
          question.unlessShown(
              Capability.TARGETS,
              "a log does not say whose attribute a value is, so the rows may mix several actors, such as a player and those it hit"));
    }
  }
}
