package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModifierDivergenceTest {
  private static final String TENTH = " mods=Speed:MultiplyAdditive:1.1";

  /** The server's buff, then the client's view of it, its prediction, and a mark. */
  private static final String SECOND_BUFF =
      """
      S 0.5 actor mode=minimal; value Speed - 500; apply GE_Boots handle=1 key=0 %1$s; value Speed - 550
      C 0.6 %2$s
      C 3.0 start GA_Haste 1; apply GE_Haste handle=5 key=1 %1$s %4$s; value Speed - %3$s
      S 3.1 start GA_Haste 1; apply GE_Haste handle=2 key=1 %1$s; value Speed - 600; ack 1
      C 3.2 accept 1; ack 1; remove 5; value Speed - 600
      """;

  private static final String SHARED =
      """
      S 2.0 apply GE_Boots handle=1 key=0 mods=Speed:AddBase:50
      C 2.1 copy GE_Boots handle=7 key=0 mods=Speed:AddBase:50
      """;

  /** Shows that the client still hears from the server. */
  private static final String ALIVE =
      "\nS 3.4 apply GE_Mark handle=2 key=0\nC 3.5 copy GE_Mark handle=8 key=0\n";

  private static List<Finding> check(Script script) {
    return script.check(new ModifierDivergence());
  }

  private static List<Finding> check(String capture) {
    return check(Script.capture(capture));
  }

  @Test
  void aPercentageOnAFinalValueGives605For600() {
    List<Finding> findings =
        Script.capture(
                SECOND_BUFF.formatted(TENTH, "value Speed - 550", 605, "!predicted-on-final-value"))
            .check(new ModifierDivergence(), new PhantomAttribute());
    assertThat(findings.get(0).message())
        .isEqualTo("Speed showed 605 on client, while the server calculated 600");
    assertThat(findings.get(0).key()).isEqualTo(1);
  }

  @Test
  void aClientThatHoldsTheFirstBuffPredicts600() {
    String received =
        "value Speed - 500; copy GE_Boots handle=4 key=0" + TENTH + "; value Speed - 550";
    check(SECOND_BUFF.formatted(TENTH, received, 600, ""));
  }

  @Test
  void aFirstBuffThatIsStillInFlight() {
    check(SECOND_BUFF.formatted(TENTH, "value Speed - 500", 550, ""));
  }

  @Test
  void sumsOnAFinalValueComeOutRight() {
    check(SECOND_BUFF.formatted("mods=Speed:AddBase:50", "value Speed - 550", 600, ""));
  }

  @Test
  void clientRemovesWhatTheServerKeeps() {
    check(SHARED + "C 3.0 remove 7 !removed-on-client");
  }

  @Test
  void removalThatNeverArrives() {
    check(SHARED + "S 3.0 remove 1 !left-on-client" + ALIVE);
  }

  @Test
  void effectThatNeverArrives() {
    check("S 3.0 apply GE_Boots handle=1 key=0 mods=Speed:AddBase:50 !not-replicated" + ALIVE);
  }

  @Test
  void inhibitedOnOneSide() {
    check(SHARED + "C 3.0 effect.changed handle=7 inhibited=true !inhibited-on-one-side");
  }

  @Test
  void stacksThatDiffer() {
    check(SHARED + "S 3.0 effect.changed handle=1 stacks=2 !magnitude-differs" + ALIVE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "S 3.0 remove 1\nC 4.3 remove 7" + ALIVE,
        "C 3.0 remove 7\nS 3.1 remove 1" + ALIVE,
        "S 3.0 remove 1",
        "S 3.0 remove 1\nC 3.1 dropped count=1" + ALIVE,
        "S 3.0 remove 1; actor.gone",
        "C 3.0 start GA_Buff 1; apply GE_Buff handle=9 key=1 mods=Speed:AddBase:5",
        "S 3.0 apply GE_Slow actor=foe handle=5 key=0 mods=Speed:AddBase:-5" + ALIVE,
        "S 3.0 actor mode=minimal; apply GE_Slow handle=5 key=0 mods=Speed:AddBase:-5" + ALIVE,
        "S 3.0 apply GE_Drain handle=5 key=0 period=1 mods=Speed:AddBase:-5" + ALIVE,
        "S 3.0 apply GE_Slow handle=5 key=0 mods=Speed:AddBase:-5\nC 3.1 copy GE_Slow handle=9 key=0",
        "S 3.0 apply GE_A handle=5 key=0 mods=Speed:AddBase:1; apply GE_B handle=6 key=0 mods=Speed:AddBase:2\n"
            + "C 3.1 copy GE_B handle=9 key=0 mods=Speed:AddBase:2; copy GE_A handle=10 key=0 mods=Speed:AddBase:1"
      })
  void listsThatAgreeOrNeedNot(String rest) {
    check(SHARED + rest);
  }

  @Test
  void aCutTraceProvesNothing() {
    check(Script.capture(SHARED + "C 3.0 remove 7").endingAt(4));
  }

  @Test
  void aWrongValueIsLeftToTheCoreRule() {
    String wrong = SHARED + "S 2.2 value Speed 500 550\nC 3.0 remove 7%s; value Speed 500 500%s";
    Script.capture(wrong.formatted("", " !server-only-modifiers"))
        .check(new ModifierDivergence(), new PhantomAttribute());
    check(wrong.formatted(" !removed-on-client", ""));
  }

  @Test
  void logsShowNoModifiers() {
    assertThat(Script.logs("").coverage(new ModifierDivergence()).state())
        .isEqualTo(Coverage.State.NONE);
    assertThat(Script.capture("").coverage(new ModifierDivergence()).isFull()).isTrue();
  }
}
