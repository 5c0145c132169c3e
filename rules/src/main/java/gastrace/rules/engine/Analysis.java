package gastrace.rules.engine;

import static java.util.Objects.requireNonNull;

import gastrace.parsers.align.MatchList;
import gastrace.parsers.align.Plan;
import gastrace.parsers.align.PlannedMatch;
import gastrace.parsers.align.Replay;
import gastrace.parsers.align.Scope;
import gastrace.parsers.align.StreamNames;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.EventCategory;
import gastrace.parsers.event.Stall;
import gastrace.parsers.ledger.KeyTotals;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.MatchSummary;
import gastrace.parsers.ledger.NearbyLines;
import gastrace.parsers.ledger.Player;
import gastrace.parsers.ledger.StreamState;
import gastrace.parsers.load.Lane;
import gastrace.parsers.load.Trace;
import gastrace.parsers.model.Model;
import gastrace.parsers.model.audit.Audit;
import gastrace.parsers.model.audit.FileAudit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs rules over the matches of one trace, one match after another. */
public final class Analysis {
  private final List<Rule> rules;
  private final Settings settings;
  private final Observer observer;
  private final KeyTotals keys = new KeyTotals();
  private final Map<String, Coverage> withClients = new HashMap<>();
  private final Map<String, Coverage> withoutClients = new HashMap<>();
  private final Map<String, Coverage> withoutKeys = new HashMap<>();
  private final AbilityFigures figures = new AbilityFigures();
  private final Map<String, String> damaged = new HashMap<>();
  private final Set<Integer> sessions = new HashSet<>();
  private final Set<String> notices = new LinkedHashSet<>();
  private final Set<List<String>> reportedOnce = new HashSet<>();
  private final Map<Integer, MatchSummary> matches = new TreeMap<>();
  private final List<Double> trips = new ArrayList<>();
  private @Nullable EngineVersion engine;
  private int opened;
  private long findings;
  private boolean sawLog;
  private boolean sawCapture;

  /** The rules must be new instances. */
  public Analysis(List<Rule> rules, Settings settings, Observer observer) {
    this.rules = rules;
    this.settings = settings;
    this.observer = observer;
  }

  /**
   * Pairs the lanes and replays each match to its end. Call it within {@link Trace#read}: if
   * findings came from a stream that then turned out to be damaged, the pass starts again.
   */
  public Result run(List<Lane> lanes) {
    return run(new MatchList(lanes).together());
  }

  /** The same for the matches of a scope. */
  public Result run(Scope scope) {
    StreamNames names = scope.names();
    boolean misled = false;
    for (PlannedMatch planned : scope.matches()) {
      List<Plan.Member> members = planned.members();
      long before = findings;
      Match match = new Match(planned.number(), planned.session(), settings.settleMargin());
      FileAudit audit = new FileAudit(match, members);
      subscribe(match);
      try (NearbyLines nearby = match.nearby()) {
        nearby.readFrom(planned.lanes());
        Replay.run(members, names, match);
        match.finish();
      }
      misled |= audit.close() && findings > before;
      sumUp(match);
    }
    if (misled) {
      throw new Trace.ReadAgain();
    }
    notices.addAll(scope.notices());
    return result(scope.mismatches());
  }

  /**
   * Starts a live match with the rules listening. The caller feeds it, and then calls {@link
   * #close}. A finding is judged by the damage that has shown by then.
   */
  public Match open(int session) {
    Match match = new Match(++opened, session, settings.settleMargin());
    Audit audit = new Audit(match);
    match.onKeySettled(key -> audit.review());
    match.onEnd(audit::review);
    subscribe(match);
    return match;
  }

  private void subscribe(Match match) {
    Model model = new Model(match, settings.tolerance());
    Set<String> selected = new HashSet<>();
    rules.forEach(rule -> selected.add(rule.info().name()));
    Arbiter arbiter = new Arbiter(match, selected, reportedOnce, finding -> report(finding, match));
    for (Rule rule : rules) {
      rule.subscribe(model, new Reporter(rule.info(), arbiter));
    }
    figures.subscribe(model);
    observer.onMatch(model);
  }

  private void report(Finding finding, Match match) {
    findings++;
    boolean doubtful =
        finding.severity() == Severity.ERROR && Doubts.restsOnDamage(finding, rules, match);
    observer.onFinding(doubtful ? finding.suspected() : finding);
  }

  public void close(Match match) {
    match.finish();
    sumUp(match);
  }

  private void sumUp(Match match) {
    notices.addAll(match.nearby().notices(match.streams()));
    keys.include(match.totals());
    matches.put(match.number(), MatchSummary.of(match));
    StreamState server = match.server();
    if (server != null) {
      describe(server, match);
    }
    boolean anyClient = false;
    for (StreamState client : match.clients()) {
      describe(client, match);
      Stall disconnect = client.clock().disconnect();
      if (disconnect != null) {
        notices.add(Words.stall(disconnect) + " of play, so its last predictions were not checked");
      }
      Player player = requireNonNull(client.player());
      if (!Double.isNaN(player.measuredRoundTrip())) {
        trips.add(player.measuredRoundTrip());
      }
      // A client that predicts nothing hides nothing, if its stream would have shown it.
      if (player.keyCount() > 0
          || (client.fromLog()
              && !client.records(EventCategory.KEYS)
              && !client.sharesLogWith(server)
              && client.header().session() == 1)) {
        anyClient = true;
        cover(withClients, client, server);
      }
    }
    if (!anyClient && server != null && match.totals().total() > 0) {
      cover(withoutClients, null, server);
    }
  }

  private void describe(StreamState stream, Match match) {
    sessions.add(match.session());
    Sides alone = stream == match.server() ? new Sides(null, stream) : new Sides(stream, null);
    for (Rule rule : rules) {
      if (!rule.info().needsPrediction()) {
        withoutKeys.merge(rule.info().name(), rule.coverage(alone), Coverage::and);
      }
    }
    sawLog |= stream.fromLog();
    sawCapture |= !stream.fromLog();
    EngineVersion version = stream.header().engine();
    engine = version != null ? version : engine;
    if (version != null && !EngineVersion.NEWEST.atLeast(version.major(), version.minor())) {
      notices.add(
          "engine "
              + version.text()
              + " is newer than any that this gastrace knows, so it was read as "
              + EngineVersion.NEWEST.text()
              + ": its log wording, key handling, predicted stacks and tag replication are assumed to be the same");
    } else if (version == null && !stream.fromLog()) {
      notices.add(
          stream.name()
              + " states no engine version, so "
              + EngineVersion.ASSUMED.text()
              + " was assumed; --engine overrides that");
    }
    if (!stream.isTimed() && match.totals().total() > 0) {
      notices.add(
          stream.name()
              + " has no times, so only the order of its lines was used, and checks that need times were skipped");
    }
  }

  private void cover(
      Map<String, Coverage> coverage, @Nullable StreamState client, @Nullable StreamState server) {

    for (StreamState stream : Arrays.asList(client, server)) {
      if (stream != null && stream.lostEvents()) {
        notices.add(stream.name() + " lost some events, so bugs in that gap may be missed");
      }
    }
    for (Rule rule : rules) {
      Sides sides = new Sides(client, server);
      Coverage covered = rule.coverage(sides);
      if (covered.state() != Coverage.State.NONE && !sides.damageMet().isEmpty()) {
        String reason = sides.damageMet().get(0).reason();
        covered = Coverage.partial(reason);
        damaged.putIfAbsent(rule.info().name(), reason);
      }
      coverage.merge(rule.info().name(), covered, Coverage::beside);
    }
  }

  public Result result(List<String> mismatches) {
    Map<String, Coverage> coverage = new LinkedHashMap<>();
    Map<String, Map<String, String>> remarks = new HashMap<>();
    Coverage unused = Coverage.none("the input shows no predicted ability");
    for (Rule rule : rules) {
      String name = rule.info().name();
      if (!rule.info().needsPrediction()) {
        coverage.put(name, withoutKeys.getOrDefault(name, Coverage.FULL));
      } else if (keys.total() == 0) {
        coverage.put(name, unused);
      } else {
        coverage.put(
            name, withClients.getOrDefault(name, withoutClients.getOrDefault(name, unused)));
      }
      if (coverage.merge(name, rule.coverageOfInput(), Coverage::and).state()
          != Coverage.State.NONE) {
        notices.addAll(rule.notices());
      }
      remarks.put(name, rule.remarks());
    }
    Collections.sort(trips);
    return new Result(
        keys,
        coverage,
        damaged,
        remarks,
        figures,
        trips.isEmpty() ? Double.NaN : trips.get(trips.size() / 2),
        sessions.size(),
        List.copyOf(matches.values()),
        mismatches,
        List.copyOf(notices),
        engine,
        sawLog || !sawCapture);
  }
}
