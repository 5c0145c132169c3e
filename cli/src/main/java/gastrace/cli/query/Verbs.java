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

  static final List<Verb> ALL =
      List.of(
          new Verb("summary", Overview::summary)
              .help("The server and clients, totals, and what could not be checked", "summary"),
          new Verb("findings", Overview::findings)
              .listing(Overview.FINDINGS)
              .help(
                  "Each occurrence of a bug",
                  "findings severity=error",
                  "findings --by rule,cause"),
          new Verb("finding N", Overview::finding)
              .help("One finding, with its evidence and fix", "finding 1"),
          new Verb("why NAME", Why::why)
              .listing(Why.COLUMNS)
              .taking("--at")
              .help(
                  "What changed an attribute, cue, tag, effect or ability, and its bugs",
                  "why Health --at 6 client=client-1",
                  "why GameplayCue.Slam"),
          new Verb("keys", KeyList::keys)
              .listing(KeyList.COLUMNS)
              .help(
                  "Each prediction key, and whether the server accepted it",
                  "keys verdict=rejected --by ability,reason",
                  "keys --by rtt_band,verdict"),
          new Verb("key N", KeyStory::key)
              .listing(KeyList.COLUMNS)
              .help(
                  "What both sides did with one prediction key, and why it was rejected",
                  "key 3",
                  "key 3 client=client-1"),
          new Verb("unsettled", Unsettled::unsettled)
              .listing(Unsettled.COLUMNS)
              .help("Keys that got no answer, and predicted effects never removed", "unsettled"),
          new Verb("predictions", Predictions::predictions)
              .listing(Predictions.COLUMNS)
              .help(
                  "Each predicted effect, and what the server did about it",
                  "predictions acked=true server=nothing,blocked"),
          new Verb("ends [ABILITY]", Ends::ends)
              .listing(Ends.COLUMNS, Field.ABILITY)
              .help("Which side ended each activation first", "ends GA_Dash"),
          new Verb("attrs [NAME]", AttributeList::attrs)
              .listing(AttributeList.COLUMNS, Field.ATTRIBUTE)
              .taking("--at")
              .help("Every attribute on each side, at the end or --at TIME", "attrs --at 4.5"),
          new Verb("attr NAME", AttributeStory::attr)
              .listing(AttributeStory.COLUMNS, Field.ATTRIBUTE)
              .taking("--at")
              .help(
                  "An attribute's changes, or its base value and modifiers --at TIME",
                  "attr Stamina time>1 time<3",
                  "attr Stamina --at 0.5"),
          new Verb("flickers [NAME]", Flickers::flickers)
              .listing(Flickers.COLUMNS, Field.ATTRIBUTE)
              .taking("--within")
              .help(
                  "Values that changed on a client, and came back within 1 s",
                  "flickers MoveSpeed --within 500ms"),
          new Verb("effects [NAME]", EffectList::effects)
              .listing(EffectList.COLUMNS, Field.EFFECT)
              .taking("--at")
              .help(
                  "Each applied effect, or those active --at TIME",
                  "effects --at 1",
                  "effects origin=predicted state=active"),
          new Verb("cooldowns [EFFECT]", Cooldowns::cooldowns)
              .listing(Cooldowns.COLUMNS, Field.EFFECT)
              .help(
                  "How long each cooldown, or named effect, lasted on each side",
                  "cooldowns ability=GA_Dash"),
          new Verb("cues [NAME]", CueList::cues)
              .listing(CueList.COLUMNS, Field.CUE)
              .taking("--at")
              .help(
                  "How often each cue played, what played it, and if it is still on",
                  "cues on=true"),
          new Verb("cue NAME", CueList::cue)
              .listing(CueList.PLAYS, Field.CUE)
              .help("Each time that one cue was played or sent", "cue GameplayCue.Slam"),
          new Verb("tags [NAME]", TagList::tags)
              .listing(TagList.COLUMNS, Field.TAG)
              .taking("--at")
              .help("Tag counts on each side, at the end or --at TIME", "tags count>0 --at 1"),
          new Verb("tag NAME", TagList::tag)
              .listing(TagList.COLUMNS, Field.TAG)
              .help("Each change of one tag, and the effect that made it", "tag Cooldown.Dash"),
          new Verb("diff", Differences::diff)
              .listing(Differences.COLUMNS)
              .taking("--lasting")
              .help(
                  "Where a client and the server disagree and stay so",
                  "diff --limit 1",
                  "diff kind=attribute --lasting 300ms"),
          new Verb("around TIME", EventList::around)
              .listing(EventList.COLUMNS)
              .taking("--within")
              .help(
                  "What happened within 2 s of a time",
                  "around 4.5 client=client-1 --within 200ms"),
          new Verb("events", EventList::events)
              .listing(EventList.COLUMNS)
              .help(
                  "Every event",
                  "events ev=ability.rejected ability=GA_Fire* time>30",
                  "events --by ev"),
          new Verb("stats", Statistics::stats)
              .listing(Statistics.COLUMNS)
              .help("Rejection rates and round trips for each ability", "stats --sort -p90_ms"),
          new Verb("source FILE:LINE", SourceLines::source)
              .taking("--context")
              .help(
                  "A line of a log or capture, and the three before and after it",
                  "source server:20"),
          new Verb("grep TEXT", GameLineList::grep)
              .listing(GameLineList.COLUMNS)
              .help(
                  "The lines of all inputs that hold the text, sorted by time",
                  "grep Stunned time>4 time<6",
                  "grep GA_Dash --by stream"),
          new Verb("explain [RULE]", Help::explain)
              .help("The rules, or one rule's page with its causes", "explain phantom-attribute"),
          new Verb("export PATH [COMMAND...]", Export::export)
              .help(
                  "Every table to a folder, or one answer to a .csv or .json",
                  "export tables",
                  "export rejected.csv keys verdict=rejected"),
          new Verb("help [COMMAND]", question -> Help.about(question.arguments()))
              .help("This list, or one command's options, columns and examples", "help keys"));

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
