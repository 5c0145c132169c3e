package gastrace.cli.query;

import gastrace.cli.history.Field;
import gastrace.cli.query.answer.AttributeList;
import gastrace.cli.query.answer.AttributeStory;
import gastrace.cli.query.answer.Cooldowns;
import gastrace.cli.query.answer.CueList;
import gastrace.cli.query.answer.Differences;
import gastrace.cli.query.answer.EffectList;
import gastrace.cli.query.answer.Ends;
import gastrace.cli.query.answer.EventList;
import gastrace.cli.query.answer.Flickers;
import gastrace.cli.query.answer.GameLineList;
import gastrace.cli.query.answer.KeyList;
import gastrace.cli.query.answer.KeyStory;
import gastrace.cli.query.answer.Overview;
import gastrace.cli.query.answer.Predictions;
import gastrace.cli.query.answer.SourceLines;
import gastrace.cli.query.answer.Statistics;
import gastrace.cli.query.answer.TagList;
import gastrace.cli.query.answer.Unsettled;
import gastrace.cli.query.answer.Why;
import gastrace.cli.query.table.QueryException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The command table. */
final class Verbs {
  private static final List<String> AT = List.of("--at");

  private static final List<String> WITHIN = List.of("--within");
  private static final List<String> NONE = List.of();

  static final List<Verb> ALL =
      List.of(
          new Verb(
              "summary",
              "Streams, totals, and what the rules could not check",
              null,
              null,
              NONE,
              List.of("summary"),
              Overview::summary),
          new Verb(
              "findings",
              "Each occurrence of a bug",
              Overview.FINDINGS,
              null,
              NONE,
              List.of("findings severity=error", "findings --by rule,cause"),
              Overview::findings),
          new Verb(
              "finding N",
              "One finding, with its evidence and fix",
              null,
              null,
              NONE,
              List.of("finding 1"),
              Overview::finding),
          new Verb(
              "why NAME",
              "The findings on a name --at TIME, and what changed it",
              Why.COLUMNS,
              null,
              AT,
              List.of("why Health --at 6 client=client-1", "why GameplayCue.Slam"),
              Why::why),
          new Verb(
              "keys",
              "Each key that a client made, and how it ended",
              KeyList.COLUMNS,
              null,
              NONE,
              List.of("keys verdict=rejected --by ability,reason", "keys --by rtt_band,verdict"),
              KeyList::keys),
          new Verb(
              "key N",
              "A key's family, both sides' steps, and why it was rejected",
              KeyList.COLUMNS,
              null,
              NONE,
              List.of("key 3", "key 3 client=client-1"),
              KeyStory::key),
          new Verb(
              "unsettled",
              "Keys never resolved, and effects still applied under keys",
              Unsettled.COLUMNS,
              null,
              NONE,
              List.of("unsettled"),
              Unsettled::unsettled),
          new Verb(
              "predictions",
              "Each predicted effect, and what the server did about it",
              Predictions.COLUMNS,
              null,
              NONE,
              List.of("predictions acked=true server=nothing,blocked"),
              Predictions::predictions),
          new Verb(
              "ends [ABILITY]",
              "Which side ended each activation first",
              Ends.COLUMNS,
              Field.ABILITY,
              NONE,
              List.of("ends GA_Dash"),
              Ends::ends),
          new Verb(
              "attrs [NAME]",
              "Every attribute on every stream, at the end or --at TIME",
              AttributeList.COLUMNS,
              Field.ATTRIBUTE,
              AT,
              List.of("attrs --at 4.5"),
              AttributeList::attrs),
          new Verb(
              "attr NAME",
              "An attribute's changes or, --at TIME, its arithmetic",
              AttributeStory.COLUMNS,
              Field.ATTRIBUTE,
              AT,
              List.of("attr Stamina time>1 time<3", "attr Stamina --at 0.5"),
              AttributeStory::attr),
          new Verb(
              "flickers [NAME]",
              "Values that changed and came back --within 1 s on a client",
              Flickers.COLUMNS,
              Field.ATTRIBUTE,
              WITHIN,
              List.of("flickers MoveSpeed --within 500ms"),
              Flickers::flickers),
          new Verb(
              "effects [NAME]",
              "Each applied effect, or those active --at TIME",
              EffectList.COLUMNS,
              Field.EFFECT,
              AT,
              List.of("effects --at 1", "effects origin=predicted state=active"),
              EffectList::effects),
          new Verb(
              "cooldowns [EFFECT]",
              "How long each cooldown, or named effect, lasted on each side",
              Cooldowns.COLUMNS,
              Field.EFFECT,
              NONE,
              List.of("cooldowns ability=GA_Dash"),
              Cooldowns::cooldowns),
          new Verb(
              "cues [NAME]",
              "How often each cue played, by which route, and if it is on",
              CueList.COLUMNS,
              Field.CUE,
              AT,
              List.of("cues on=true"),
              CueList::cues),
          new Verb(
              "cue NAME",
              "Each play and sending of one cue",
              CueList.PLAYS,
              Field.CUE,
              NONE,
              List.of("cue GameplayCue.Slam"),
              CueList::cue),
          new Verb(
              "tags [NAME]",
              "Tag counts on every stream, at the end or --at TIME",
              TagList.COLUMNS,
              Field.TAG,
              AT,
              List.of("tags count>0 --at 1"),
              TagList::tags),
          new Verb(
              "tag NAME",
              "Each change of one tag, and the effect that made it",
              TagList.COLUMNS,
              Field.TAG,
              NONE,
              List.of("tag Cooldown.Dash"),
              TagList::tag),
          new Verb(
              "diff",
              "Where a client and the server disagree and stay so",
              Differences.COLUMNS,
              null,
              List.of("--lasting"),
              List.of("diff --limit 1", "diff kind=attribute --lasting 300ms"),
              Differences::diff),
          new Verb(
              "around TIME",
              "The events --within 2 s of a time",
              EventList.COLUMNS,
              null,
              WITHIN,
              List.of("around 4.5 client=client-1 --within 200ms"),
              EventList::around),
          new Verb(
              "events",
              "Every event",
              EventList.COLUMNS,
              null,
              NONE,
              List.of("events ev=ability.rejected ability=GA_Fire* time>30", "events --by ev"),
              EventList::events),
          new Verb(
              "stats",
              "Rejection rates and round trips for each ability",
              Statistics.COLUMNS,
              null,
              NONE,
              List.of("stats --sort -p90_ms"),
              Statistics::stats),
          new Verb(
              "source FILE:LINE",
              "An input's own lines, with --context 3 around",
              null,
              null,
              List.of("--context"),
              List.of("source server:20"),
              SourceLines::source),
          new Verb(
              "grep TEXT",
              "The inputs' own lines that hold the text, in match order",
              GameLineList.COLUMNS,
              null,
              NONE,
              List.of("grep Stunned time>4 time<6", "grep GA_Dash --by stream"),
              GameLineList::grep),
          new Verb(
              "explain [RULE]",
              "The rules, or one rule's page with its causes",
              null,
              null,
              NONE,
              List.of("explain phantom-attribute"),
              Help::explain),
          new Verb(
              "export PATH [COMMAND...]",
              "Every table to a folder, or one answer to a .csv or .json",
              null,
              null,
              NONE,
              List.of("export tables", "export rejected.csv keys verdict=rejected"),
              Export::export),
          new Verb(
              "help [COMMAND]",
              "This list, or one command's options, columns and examples",
              null,
              null,
              NONE,
              List.of("help keys"),
              question -> Help.about(question.arguments())));

  private Verbs() {}

  static List<String> names() {
    return ALL.stream().map(Verb::name).toList();
  }

  static @Nullable Verb find(String name) {
    return ALL.stream().filter(verb -> verb.name().equalsIgnoreCase(name)).findFirst().orElse(null);
  }

  static Verb named(String name) {
    Verb verb = find(name);
    if (verb == null) {
      throw QueryException.unknown("command", name, names());
    }
    return verb;
  }
}
