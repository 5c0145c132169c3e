package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Coverage;
import gastrace.rules.engine.Finding;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TagDivergenceTest {
  private static final String ON_BOTH =
      "C 2.0 tag tag=Armed count=1\nS 2.1 tag tag=Armed count=1\n";

  private static void check(String capture) {
    Script.capture(capture).check(new TagDivergence(), new OrphanedKey(), new CanApplyDivergence());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "S 3.0 tag tag=Armed count=0 !cleared-on-server",
        "C 3.0 tag tag=Armed count=0 !cleared-on-client",
        "C 3.0 tag tag=Armed count=5 !counts-differ",
        "C 3.0 tag tag=Aiming count=1 !client-only",
        "S 3.0 tag tag=Hidden count=1 !server-only",
        "S 3.0 apply GE_Slow handle=1 tags=Slow; tag tag=Slow count=1 !unknown",
        "S 3.0 actor mode=minimal; apply GE_Slow handle=1 tags=Slow; tag tag=Slow count=1 !minimal-mode"
      })
  void diverges(String then) {
    check(ON_BOTH + then);
  }

  @Test
  void onlyTheLeafIsReported() {
    assertThat(
            Script.capture(
                    "C 2.0 tag tag=A.B.C count=1 !client-only; tag tag=A.B count=1; tag tag=A count=1; tag tag=AB count=1 !client-only")
                .check(new TagDivergence()))
        .extracting(Finding::subject)
        .containsExactlyInAnyOrder("A.B.C", "AB");
  }

  @Test
  void aLooseTagOfARejectedAbilityHasItsKey() {
    assertThat(
            Script.capture(
                    """
                    C 2.0 start GA_Aim 1; tag tag=Aiming count=1 !client-only
                    S 2.1 reject 1; ack 1
                    C 2.2 reject 1; ack 1
                    """)
                .check(new TagDivergence()))
        .extracting(Finding::key)
        .containsExactly(1);
  }

  @Test
  void anOrphansTagIsNotASecondFinding() {
    check(
        "C 2.0 key.opened key=1; tag tag=Guard count=1; apply GE_Guard handle=5 key=1 tags=Guard !key-never-sent");
  }

  @Test
  void aTagThatBlocksAnEffectIsNotASecondFinding() {
    List<Finding> findings = new ArrayList<>();
    Script.capture(
            """
            S 2.0 tag tag=Warded count=1
            C 2.2 start GA_Heal 1; apply GE_Heal handle=5 key=1
            S 2.3 start GA_Heal 1; block GE_Heal key=1 ownedTags=Warded; ack 1
            C 2.4 accept 1; ack 1; remove 5
            """)
        .run(findings, new TagDivergence(), new CanApplyDivergence());
    assertThat(findings).extracting(Finding::rule).containsExactly("can-apply-divergence");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "S 3.0 tag tag=Armed count=0\nC 4.0 tag tag=Armed count=0",
        "S 3.0 tag tag=Armed count=0\nC 6.0 tag tag=Armed count=0",
        "C 3.0 tag tag=Armed count=2\nC 3.2 tag tag=Armed count=1",
        "S 3.0 tag tag=Armed count=0; actor.gone",
        "S 3.0 tag tag=Armed count=0\nC 3.2 actor.gone",
        "S 3.0 tag tag=Armed count=0\nC 3.2 dropped count=1",
        "S 3.0 tag tag=Hidden count=1 actor=foe",
        "C 3.0 tag tag=Marked count=1 actor=ally",
        "S 3.0 tag tag=GameplayCue.Aura count=2\nC 3.1 tag tag=GameplayCue.Aura count=1",
        "S 19.0 tag tag=Armed count=0"
      })
  void agreesOrCannotBeJudged(String then) {
    check(ON_BOTH + then);
  }

  @Test
  void aClientThatHearsFromTheServerIsJudgedSooner() {
    check(
        ON_BOTH
            + """
            S 3.0 tag tag=Armed count=0 !cleared-on-server
            C 3.5 copy GE_Other handle=9
            C 6.0 tag tag=Armed count=0
            """);
  }

  @Test
  void coverage() {
    assertThat(Script.capture("").coverage(new TagDivergence()).isFull()).isTrue();
    assertThat(Script.capture("").only("C").coverage(new TagDivergence()).state())
        .isEqualTo(Coverage.State.NONE);
    assertThat(Script.logs("").coverage(new TagDivergence()).state())
        .isEqualTo(Coverage.State.NONE);
  }

  @ParameterizedTest
  @CsvSource({"5.7, prediction-kept", "5.6, client-only"})
  void theTagOfAPredictionThatTheServerDidNotRepeatOutlivesIt(String engine, String cause) {
    Script.capture(
            """
            C 2.0 start GA_Slow 1; apply GE_Slow handle=1 key=1 tags=Slow; tag tag=Slow count=1 !%s
            S 2.1 start GA_Slow 1; ack 1
            C 2.2 accept 1; ack 1; remove 1
            """
                .formatted(cause))
        .engine(engine)
        .check(new TagDivergence());
  }
}
