package gastrace.cli.query.answer;

import gastrace.cli.gate.Outcome;
import gastrace.cli.history.Events;
import gastrace.cli.history.History;
import gastrace.cli.history.Key;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.query.table.Answer;
import gastrace.cli.query.table.Columns;
import gastrace.cli.query.table.QueryException;
import gastrace.cli.query.table.Row;
import gastrace.cli.query.table.Table;
import gastrace.cli.report.TextReport;
import gastrace.cli.report.TextStyle;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.event.WallClock;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Result;
import gastrace.rules.engine.Words;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a trace holds, and what the rules found in it. */
public final class Overview {
  public static final Columns FINDINGS =
      Columns.of(
          "n severity rule subject cause time client key message",
          "confidence session actor ability place fix match clock");
  private static final Columns STREAMS =
      Columns.of(
          "stream side session engine events time until rtt_ms records",
          "player clock format path");
  private static final Columns COVERAGE = Columns.of("rule coverage reason", "");
  private static final Columns TOTALS =
      Columns.of("verdict sessions keys accepted rejected rtt_ms findings", "");
  private static final Columns EVIDENCE = Columns.of("time stream place note", "clock");

  private Overview() {}

  public static Answer summary(Question question) {
    Outcome outcome = question.recording().outcome();
    Result result = outcome.result();
    Answer answer =
        new Answer()
            .table(
                new Table(
                    "streams", STREAMS, question.events().streams().stream().map(Overview::row)))
            .prose("");
    report(answer, text -> text.summary(outcome));
    return answer
        .data(
            new Table(
                "totals",
                TOTALS,
                Stream.of(
                    Row.of(
                        outcome.verdict().label(),
                        result.sessions(),
                        result.keys().total(),
                        result.keys().accepted(),
                        result.keys().rejected(),
                        Question.millis(result.roundTrip()),
                        question.history().findings().size()))))
        .data(
            new Table(
                "coverage",
                COVERAGE,
                result.coverage().entrySet().stream()
                    .map(
                        rule ->
                            Row.of(
                                rule.getKey(),
                                rule.getValue().state().label(),
                                rule.getValue().reason()))));
  }

  private static Row row(RecordedStream stream) {
    StreamHeader header = stream.header();
    EngineVersion engine = header.engine();
    return Row.of(
        stream.name(),
        stream.side(),
        stream.session(),
        engine == null ? null : engine.text(),
        stream.events(),
        stream.shown(stream.firstTime()),
        stream.shown(stream.lastTime()),
        Question.millis(stream.roundTrip()),
        header.records().stream()
            .sorted()
            .map(EventCategory::label)
            .collect(Collectors.joining(" ")),
        stream.isClient() ? stream.player() : null,
        WallClock.timeOfDay(stream.session().wallClockAtZero() + stream.firstTime()),
        header.fromLog() ? "log" : "capture",
        stream.path());
  }

  public static Answer findings(Question question) {
    List<Finding> findings = question.history().findings();
    return question.list(
        "findings",
        FINDINGS.alsoShowing("clock"),
        IntStream.range(0, findings.size()).mapToObj(i -> row(question, i + 1, findings.get(i))));
  }

  static Row row(Question question, int number, Finding finding) {
    return Row.of(
        number,
        finding.severity().label(),
        finding.rule(),
        finding.subject(),
        finding.cause(),
        shown(finding.time()),
        finding.client(),
        finding.key(),
        finding.message(),
        finding.confidence().label(),
        question.history().match(finding.match()),
        finding.actor(),
        finding.ability(),
        finding.evidence().get(0).place(),
        finding.fix(),
        finding.match(),
        WallClock.iso(finding.clock()));
  }

  public static Answer finding(Question question) {
    List<Finding> findings = question.history().findings();
    int number = question.number("a finding's");
    if (number < 1 || number > findings.size()) {
      throw new QueryException(
          "there is no finding "
              + number
              + ": the input has "
              + Words.count(findings.size(), "finding"));
    }
    Finding finding = findings.get(number - 1);
    Answer answer = new Answer();
    describe(question, finding, answer);
    return answer
        .data(new Table("finding", FINDINGS, Stream.of(row(question, number, finding))))
        .data(
            new Table(
                "evidence",
                EVIDENCE,
                finding.evidence().stream()
                    .map(
                        step ->
                            Row.of(
                                shown(step.time()),
                                step.stream(),
                                step.place(),
                                step.note(),
                                WallClock.iso(step.clock())))));
  }

  /** Adds its text, and the command that shows its key. */
  static void describe(Question question, Finding finding, Answer answer) {
    History history = question.history();
    report(answer, text -> text.write(question.recording().outcome().triage().reported(finding)));
    Key key = history.keyOf(finding, history.match(finding.match()));
    if (key != null) {
      answer.prose("  ask next: " + KeyStory.command(history, key));
    }
  }

  private static @Nullable Double shown(double time) {
    return Double.isFinite(time) ? Events.rounded(time) : null;
  }

  @FunctionalInterface
  private interface Passage {
    void write(TextReport report) throws IOException;
  }

  /** Says it in the words of {@code check}. */
  private static void report(Answer answer, Passage passage) {
    StringWriter text = new StringWriter();
    try {
      passage.write(new TextReport(text, new TextStyle(false, false)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    text.toString().stripTrailing().lines().forEach(answer::prose);
  }
}
