package gastrace.cli.query.answer;

import gastrace.cli.history.Entry;
import gastrace.cli.history.Events;
import gastrace.cli.history.Field;
import gastrace.cli.history.History;
import gastrace.cli.history.Ints;
import gastrace.cli.history.Key;
import gastrace.cli.history.RecordedStream;
import gastrace.cli.history.Session;
import gastrace.cli.query.table.Moment;
import gastrace.rules.engine.Evidence;
import gastrace.rules.engine.Finding;
import gastrace.rules.engine.Severity;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How long a finding was in force: from its time until what it left behind was gone.
 *
 * @param number its place among all findings, from 1
 * @param until infinite if the trace does not show it end; NaN if the input has no times
 */
record FindingSpan(int number, Finding finding, Session session, double until) {
  /** A player takes about this long to notice a thing, in seconds. */
  private static final double NOTICED_WITHIN = 1;

  static FindingSpan of(Question question, int number, List<Differences.Span> differences) {
    History history = question.history();
    Finding finding = history.findings().get(number - 1);
    Session session = history.match(finding.match());

    double proven = finding.time();
    for (Evidence step : finding.evidence()) {

      proven = step.time() > proven ? step.time() : proven;
    }
    double until = proven;
    for (RecordedStream client : session.clients()) {
      if (client.name().equals(finding.client()) && finding.severity() != Severity.NOTE) {
        until = Math.max(until, end(history, finding, client, proven, differences));
      }
    }
    return new FindingSpan(number, finding, session, until);
  }

  private static double end(
      History history,
      Finding finding,
      RecordedStream client,
      double proven,
      List<Differences.Span> differences) {
    double compared =
        differences.stream()
            .filter(
                span -> span.client().stream() == client && span.name().equals(finding.subject()))
            .filter(
                span -> finding.actor() == null || finding.actor().equals(span.client().label()))
            .filter(
                span ->
                    span.from() <= proven + client.settleTime() && span.until() >= finding.time())
            .mapToDouble(Differences.Span::until)
            .min()
            .orElse(Double.NaN);
    return switch (finding.rule()) {
      case "phantom-attribute" ->
          !Double.isNaN(compared)
              ? compared
              : Math.max(
                  leftoversEnd(history, finding, client), nextUpdate(history, finding, client));
      case "stuck-cue" -> nextRemoval(history, finding, client, proven);
      case "orphaned-key" -> leftoversEnd(history, finding, client);
      case "can-apply-divergence", "modifier-divergence", "tag-divergence" ->
          Double.isNaN(compared) ? leftoversEnd(history, finding, client) : compared;
      default -> proven;
    };
  }

  /** When the last effect that was applied under the finding's key ended. */
  private static double leftoversEnd(History history, Finding finding, RecordedStream client) {
    Key key = history.keyOf(finding, client.session());
    double last = Double.NEGATIVE_INFINITY;
    for (Entry entry : key == null ? List.<Entry>of() : history.events().of(key)) {
      if (entry.is("effect.applied") && entry.get(Field.HANDLE) != null) {
        Entry end = EffectList.end(history, entry);
        last = Math.max(last, end == null ? Double.POSITIVE_INFINITY : end.position());
      }
    }
    return last;
  }

  /** Where the sides cannot be compared, a wrong base stands until the server sends another. */
  private static double nextUpdate(History history, Finding finding, RecordedStream client) {
    return first(
        history,
        client.actors().stream()
            .flatMap(actor -> Stream.ofNullable(actor.attributes().get(finding.subject())))
            .flatMapToInt(samples -> IntStream.range(0, samples.size()).map(samples::event)),
        finding,
        finding.time(),
        entry -> entry.has(Field.CAUSE, "replicated"));
  }

  private static double nextRemoval(
      History history, Finding finding, RecordedStream client, double after) {
    return first(
        history,
        client.actors().stream()
            .flatMap(actor -> Stream.ofNullable(actor.cues().get(finding.subject())))
            .flatMapToInt(Ints::stream),
        finding,
        after,
        entry -> entry.has(Field.EVENT, "Removed"));
  }

  private static double first(
      History history, IntStream candidates, Finding finding, double after, Predicate<Entry> ends) {
    Events events = history.events();
    return candidates
        .filter(event -> events.time(event) > Events.rounded(after))
        .sorted()
        .mapToObj(events::get)
        .filter(
            entry -> entry.actor().label() == null || entry.actor().label().equals(finding.actor()))
        .filter(ends)
        .mapToDouble(Entry::position)
        .findFirst()
        .orElse(Double.POSITIVE_INFINITY);
  }

  /** A time of day is cut to the second, and reports print other times to a tenth. */
  boolean touches(Moment moment) {
    double rounding = moment.onWallClock() ? 1 : 0.1;
    return !(finding.time() > moment.to(session) + rounding)
        && !(until + NOTICED_WITHIN < moment.from(session));
  }
}
