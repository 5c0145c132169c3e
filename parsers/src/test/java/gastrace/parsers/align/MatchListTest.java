package gastrace.parsers.align;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import gastrace.parsers.input.Source;
import gastrace.parsers.ledger.MatchSummary;
import gastrace.parsers.load.Overrides;
import gastrace.parsers.load.Trace;
import java.util.List;
import org.junit.jupiter.api.Test;

class MatchListTest {
  private static final String JOINS = "LogNet: Welcomed by server (Level: /Game/Maps/Arena)\n";
  private static final String PLAYS =
      "LogPlayLevel: Creating play world package: /Game/UEDPIE_0_Arena\n";

  private static String stamp(int hour) {
    return "[2026.03.14-" + hour + ".00.00:000][  1]";
  }

  private static String sends(int key) {
    return "LogPredictionKey: Verbose: Sent key ["
        + key
        + "/0] with ServerTryActivateAbility to confirm BaseKey "
        + key
        + "\n";
  }

  private static Source log(String path, String text) {
    return Source.of(path, text.getBytes(UTF_8));
  }

  /** The number and the clients of each match in the scope. */
  private static List<String> chosen(MatchChoice choice, Source... sources) {
    try (Trace trace = new Trace(List.of(sources), Overrides.NONE)) {
      return trace.read(
          lanes -> {
            Scope scope = choice.scope(lanes);
            StreamNames names = scope.names();
            return scope.matches().stream()
                .map(match -> MatchSummary.read(match, names))
                .map(match -> match.number() + " " + String.join(" ", match.clients()))
                .sorted()
                .toList();
          });
    }
  }

  @Test
  void matchesAreNumberedByTheirStartOrElseByTheirPlaceInTheInput() {
    assertThat(
            chosen(
                new MatchChoice.All(),
                log("z.log", JOINS),
                log("a.log", stamp(15) + JOINS),
                log("b.log", stamp(14) + JOINS)))
        .containsExactly("1 z", "2 b", "3 a");
  }

  @Test
  void latestPassesOverARunInWhichNobodyPredicted() {
    Source idle = log("idle.log", stamp(16) + JOINS);
    assertThat(
            chosen(
                new MatchChoice.Latest(),
                idle,
                log("played.log", stamp(15) + JOINS + stamp(15) + sends(1))))
        .containsExactly("1 played");
    assertThat(chosen(new MatchChoice.Latest(), idle, log("old.log", stamp(15) + JOINS)))
        .containsExactly("2 idle");
  }

  @Test
  void latestIsFoundBeyondWhatPairingReadsOfAnotherFile() {
    StringBuilder editor = new StringBuilder(stamp(10) + PLAYS + stamp(10) + JOINS);
    for (int key = 1; key <= 6000; key++) {
      editor
          .append("[2026.03.14-10.00.01:000][")
          .append(100 + key % 900)
          .append("]")
          .append(sends(key));
      editor.append("[2026.03.14-10.00.01:000][").append(100 + key % 900).append("]");
      editor
          .append(
              "LogAbilitySystem: BP_Hero_C_0: Activated [1] GA_Dash_C_0. Level: 1. PredictionKey: [")
          .append(key)
          .append("/0].\n");
    }
    editor.append(stamp(18) + PLAYS + stamp(18) + JOINS + stamp(18) + sends(1));
    assertThat(
            chosen(
                new MatchChoice.Latest(),
                log("editor.log", editor.toString()),
                log("game.log", stamp(12) + JOINS + stamp(12) + sends(1))))
        .containsExactly("3 editor:client");
  }

  @Test
  void filesOfOneNameTakeTheFolderThatDiffers() {
    Source[] logs = {
      log("qa.zip!/PC-1/Saved/Logs/Game-backup-2026.03.14-10.00.00.log", stamp(10) + JOINS),
      log("qa.zip!/PC-1/Saved/Logs/Game.log", stamp(11) + JOINS),
      log("qa.zip!/PC-2/Saved/Logs/Game.log", stamp(12) + JOINS),
      log("qa.zip!/PC-2/Saved/Logs/Other.log", stamp(13) + JOINS)
    };
    assertThat(chosen(new MatchChoice.Unstated(), logs))
        .containsExactly("1 Game-backup-2026.03.14-10.00.00", "2 PC-1", "3 PC-2", "4 Other");
    assertThat(chosen(new MatchChoice.Numbered(1), logs)).containsExactly("1 PC-1");
  }
}
