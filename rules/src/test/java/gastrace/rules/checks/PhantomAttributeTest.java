package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gastrace.rules.engine.Finding;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PhantomAttributeTest {
  private static final String FULL =
      "S 0.5 value Health 100 100 cause=initial\nC 0.5 value Health 100 100 cause=initial\n";
  private static final String COST =
      FULL
          + "C 1.0 start GA_Pact 1; apply GE_Cost handle=5 policy=instant key=1 mods=Health:AddBase:-10; value Health 100 90\n";
  private static final String PAID =
      COST
          + "S 1.1 start GA_Pact 1; apply GE_Cost key=1 mods=Health:AddBase:-10; value Health 90 90; ack 1\n";

  private static List<Finding> check(Script script) {
    return script.check(new PhantomAttribute());
  }

  private static List<Finding> check(String capture) {
    return check(Script.capture(capture));
  }

  @Test
  void baseWrittenThenRejectedEvenIfALaterUpdateRepairsIt() {
    assertThat(
            check(
                FULL
                    + """
        C 1.0 start GA_Pact 1; value Health 85 85 !client-wrote-base
        S 1.1 reject 1; ack 1
        C 1.2 reject 1; ack 1
        S 5.0 value Health 93 93
        C 5.1 value Health 93 93 cause=replicated
        """))
        .extracting(Finding::key, Finding::message)
        .containsExactly(tuple(1, "Health is 15 too low on client: 85, while the server has 100"));
  }

  @Test
  void aSecondFaultOnAWrongValueIsFoundOnceAndLaterKeysAreNotBlamed() {
    assertThat(
            check(
                FULL
                    + """
        C 1.0 start GA_Pact 1; value Health 85 85 !client-wrote-base
        S 1.1 reject 1; ack 1
        C 1.2 reject 1; ack 1
        C 5.0 start GA_Buff 2; apply GE_Buff handle=5 key=2 mods=Health:AddBase:5; value Health 85 90
        S 5.1 reject 2; ack 2
        C 5.2 remove 5; value Health 85 85; reject 2; ack 2
        C 9.0 start GA_Pact 3; value Health 70 70 !client-wrote-base
        S 9.1 reject 3; ack 3
        C 9.2 reject 3; ack 3
        """))
        .extracting(Finding::key)
        .containsExactly(1, 3);
  }

  @Test
  void callbackWritesABase() {
    check(
        FULL
            + """
        C 1.0 start GA_Grow 1; apply GE_Max handle=5 key=1 mods=MaxHealth:AddBase:50; value MaxHealth 100 150; value Health 150 150 !callback-wrote-base
        S 1.1 reject 1; ack 1
        C 1.2 remove 5; value MaxHealth 100 100; value Health 99 99; reject 1; ack 1
        """);
  }

  @Test
  void staleKeyIsAPhantomAndNotAlsoAnOrphan() {
    Script.capture(
            FULL
                + """
        C 1.0 start GA_Pact 1
        S 1.1 start GA_Pact 1; ack 1
        C 1.2 accept 1; ack 1
        C 1.5 apply GE_Cost handle=5 policy=instant key=1 mods=Health:AddBase:-10 !stale-key; value Health 100 90
        """)
        .check(new PhantomAttribute(), new OrphanedKey());
  }

  @Test
  void aStuckEffectSaysHowFarOffTheValueIsUnlessAMultiplierHidesThat() {
    String stuck =
        FULL
            + """
        C 1.0 start GA_Pact 1
        S 1.1 start GA_Pact 1; ack 1
        C 1.2 accept 1; ack 1
        C 1.5 apply GE_Cost handle=5 key=1 mods=Health:%s !stale-key
        """;
    assertThat(check(stuck.formatted("AddBase:-0.1")).get(0).message())
        .startsWith("Health is 0.1 too low on client, where GE_Cost is stuck");
    assertThat(check(stuck.formatted("AddFinal:7")).get(0).message())
        .startsWith("Health is 7 too high");
    assertThat(check(stuck.formatted("MultiplyAdditive:2")).get(0).message())
        .startsWith("Health is wrong");
  }

  @Test
  void workOfOrphansIsReportedHereOnlyIfThatRuleIsNotSelected() {
    check(
        FULL
            + "C 1.0 key.opened key=1; apply GE_Cost handle=5 key=1 mods=Health:AddBase:-10 !key-never-sent; value Health 100 90");
    check(COST.replace("-10;", "-10 !ack-lost;") + "S 1.1 start GA_Pact 1\nC 1.2 accept 1");
    check(
        Script.capture(
                FULL
                    + """
        C 1.0 start GA_One 1; key.opened key=2 parent=1; apply GE_Cost handle=5 key=2 mods=Health:AddBase:-10 !child-not-linked
        S 1.1 reject 1; ack 1
        C 1.2 reject 1; ack 1
        """)
            .engine("5.3"));
  }

  @Test
  void onRepLacksTheMacro() {
    check(
        PAID
            + "C 1.2 accept 1; value Health 90 90 cause=replicated; ack 1; remove 5; value Health 90 100 !stale-aggregator");
  }

  @Test
  void plainFloat() {
    check(
        """
        S 0.5 value Health - 100
        C 0.5 value Health - 100
        C 1.0 start GA_Pact 1; apply GE_Cost handle=5 policy=instant key=1 mods=Health:AddBase:-10; value Health - 90
        S 1.1 start GA_Pact 1; value Health - 90; ack 1
        C 1.2 accept 1; ack 1; remove 5; value Health - 100 !plain-float
        """);
  }

  @Test
  void aggregatorWithoutTheServersEffects() {
    check(
        """
        S 0.5 apply GE_Buff handle=1 key=0 mods=Armor:AddBase:50 actor=foe; value Armor 100 150 actor=foe
        C 0.6 value Armor 100 150 cause=replicated actor=foe
        C 1.0 start GA_Shred 1; apply GE_Shred handle=5 key=1 mods=Armor:AddBase:-10 actor=foe; value Armor 100 90 actor=foe
        S 1.1 reject 1; ack 1
        C 1.2 remove 5; value Armor 100 100 actor=foe !server-only-modifiers; reject 1; ack 1
        """);
  }

  @Test
  void aWrongValueOnARegeneratingAttribute() {
    StringBuilder ticks =
        new StringBuilder(
            "S 1.0 apply GE_Buff handle=1 key=0 mods=Health:AddBase:50; value Health 100 150\nC 1.1 value Health 100 100 cause=replicated\n");
    for (int tick = 3; tick < 12; tick++) {
      ticks
          .append("S %s value Health %d %d\n".formatted(tick / 2.0, 100 + tick, 150 + tick))
          .append(
              "C %s value Health %d %d cause=replicated\n"
                  .formatted(tick / 2.0 + 0.1, 100 + tick, 100 + tick));
    }
    List<Finding> found = new ArrayList<>();
    Script.capture(ticks.toString()).endingAt(5.7).run(found, new PhantomAttribute());
    assertThat(found).extracting(Finding::cause).containsExactly("server-only-modifiers");
  }

  @Test
  void withoutTheServersValueAWriteIsSuspectedEvenIfItIsTheFirstValue() {
    check(
        """
        C 1.0 start GA_Pact 1; apply GE_Cost key=1 mods=Health:AddBase:-15; value Health 85 85 !client-wrote-base/warning
        S 1.1 reject 1; ack 1
        C 1.2 reject 1; ack 1
        """);
  }

  @Test
  void anUndeclaredActorIsOnlySuspected() {
    check(
        """
        S 0.5 value Health 100 100 actor=pet
        C 0.5 value Health 100 100 actor=pet
        C 1.0 start GA_Pact 1; value Health 85 85 actor=pet !client-wrote-base/warning
        S 1.1 reject 1; ack 1
        C 1.2 reject 1; ack 1
        """);
  }

  @Test
  void aLeftoverWithoutModifiersOrANumericHandleIsStillOneFinding() {
    Script.capture(
            FULL
                + """
        C 1.0 start GA_Pact 1
        S 1.1 start GA_Pact 1; ack 1
        C 1.2 accept 1; ack 1
        C 1.5 apply GE_Cost handle=h5 policy=instant key=1 !stale-key; value Health 100 90
        """)
        .check(new PhantomAttribute(), new OrphanedKey());
  }

  @Test
  void notReplicated() {
    check(PAID + "C 1.2 accept 1; ack 1; remove 5; value Health 100 100 !not-replicated");
  }

  @Test
  void overridesInAnotherOrder() {
    check(
        FULL
            + """
        S 1.0 apply GE_A handle=1 key=0 mods=Health:Override:10; apply GE_B handle=2 key=0 mods=Health:Override:20; value Health 100 10
        C 1.1 copy GE_B handle=5 key=0 mods=Health:Override:20; copy GE_A handle=6 key=0 mods=Health:Override:10; value Health 100 20 !evaluated-differently
        """);
  }

  @Test
  void aClientsLogAloneSuspectsAWriteThatNoEffectExplains() {
    check(
        Script.logs(
                """
        C 1.0 sent 1; set Health 100 85 !client-wrote-base/warning; activated GA_Pact 1
        C 1.2 reject GA_Pact 1; ack 1
        C 1.3 set Health 40 25
        """)
            .only("C"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // A rollback.
        COST + "S 1.1 reject 1; ack 1\nC 1.2 remove 5; value Health 100 100; reject 1; ack 1",
        // 90, 100, 90 within one frame.
        PAID
            + "C 1.2 accept 1; ack 1; remove 5; value Health 100 100; value Health 90 90 cause=replicated",
        // 80 while the base precedes the ack.
        PAID
            + "C 1.2 accept 1; value Health 90 80 cause=replicated\nC 2.1 ack 1; remove 5; value Health 90 90",
        // 100 while the ack precedes the base.
        PAID
            + "C 1.2 accept 1; ack 1; remove 5; value Health 100 100\nC 2.1 value Health 90 90 cause=replicated",
        // Two copies of a duration effect in one update.
        FULL
            + """
    C 1.0 start GA_Buff 1; apply GE_Buff handle=5 key=1 mods=Health:AddBase:5; value Health 100 105
    S 1.1 start GA_Buff 1; apply GE_Buff handle=1 key=1 mods=Health:AddBase:5; value Health 100 105; ack 1
    C 1.2 accept 1; copy GE_Buff handle=6 key=1 mods=Health:AddBase:5; value Health 100 110; ack 1; remove 5; value Health 100 105
    """,
        // Health unchanged under a predicted Damage modifier.
        FULL
            + """
    C 1.0 start GA_Pact 1; apply GE_Hit handle=5 policy=instant key=1 mods=Damage:AddBase:7; value Damage 0 7
    S 1.1 start GA_Pact 1; value Damage 7 7; value Damage 0 0; value Health 93 93; ack 1
    C 1.2 accept 1; ack 1; remove 5; value Damage 0 0; value Health 93 93 cause=replicated
    """,
        // Damage on the server during the window, of which the client sees only the sum.
        PAID
            + """
    S 1.15 value Health 85 85
    S 1.18 value Health 80 80
    C 1.3 accept 1; ack 1; remove 5; value Health 80 80 cause=replicated
    """,
        // A clamp that both sides apply.
        FULL
            + """
    S 1.0 apply GE_Buff handle=1 key=0 mods=Health:AddBase:50; value Health 100 100
    C 1.1 copy GE_Buff handle=5 key=0 mods=Health:AddBase:50; value Health 100 100
    """,
        // A base that both sides reset at a respawn.
        FULL
            + """
    S 1.0 value Health 0 0
    C 1.1 value Health 0 0 cause=replicated
    S 4.0 value Health 100 100
    C 4.1 value Health 100 100
    """,
        // Float noise.
        "S 1.0 value Speed 600 660.00006\nC 1.1 value Speed 600 660 cause=replicated",
        // A simulated proxy, with no effect list and a value that is not sent to it.
        """
    S 1.0 apply GE_Buff handle=1 key=0 mods=Armor:AddBase:50 actor=foe; value Armor 100 150 actor=foe; value Mana 20 20 actor=foe
    C 1.1 value Armor 100 150 cause=replicated actor=foe; value Mana 100 100 cause=initial actor=foe
    """,
        // A client that executes its cost itself, rightly.
        FULL
            + """
    C 1.0 start GA_Pact 1; value Health 85 85
    S 1.1 start GA_Pact 1; value Health 85 85; ack 1
    C 1.2 accept 1; ack 1
    """,
        // A change still on its way at the end.
        FULL + "S 19.5 value Health 50 50",
        // An update among lost events.
        FULL + "S 1.0 value Health 50 50\nC 1.2 dropped count=1"
      })
  void leavesAlone(String healthy) {
    check(healthy);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // A rollback.
        """
    C 1.0 sent 1; added GE_Cost 5 1; set Mana 100 80; applied GE_Cost; activated GA_Dash 1
    C 1.2 remove GE_Cost 5; set Mana 80 100; reject GA_Dash 1; ack 1
    """,
        // A rollback onto a base that has moved.
        """
    C 1.0 sent 1; added GE_Cost 5 1; set Mana 100 80; applied GE_Cost; activated GA_Dash 1
    C 1.1 base Mana 80 70
    C 1.2 remove GE_Cost 5; set Mana 70 90; reject GA_Dash 1; ack 1
    """,
        // A write that the game undoes itself.
        """
    C 1.0 sent 1; set Health 100 85; activated GA_Pact 1
    C 1.2 reject GA_Pact 1; set Health 85 100; ack 1
    """,
        // A respawn in the frame of an activation.
        """
    C 1.0 set Health 0 100; sent 1; activated GA_Pact 1
    C 1.2 reject GA_Pact 1; ack 1
    """
      })
  void leavesAloneInLogs(String healthy) {
    check(Script.logs(healthy).only("C"));
  }

  private static final String GUESSED = " cause=replicated inferred=cause";
  private static final String ALLY_IS_HURT =
      """
      S 0.5 value Health 100 100 actor=ally cause=initial
      C 0.6 value Health 100 100 actor=ally cause=initial
      S 2.0 value Health 40 40 actor=ally
      C 2.1 value Health 40 40 actor=ally%s
      """
          .formatted(GUESSED);

  @Test
  void aBaseThatSeemedReplicatedAndThatTheServerNeverHadWasWritten() {
    Script.capture(
            ALLY_IS_HURT
                + "C 5.0 value Health 100 100 actor=ally"
                + GUESSED
                + " !client-wrote-base")
        .check(new PhantomAttribute());
  }

  @Test
  void aBaseThatArrivesLateOrSeemsToArriveEarlyWasNotWritten() {
    for (String receipt : List.of("C 2.9", "C 8.0")) {
      Script.capture(
              ALLY_IS_HURT
                  + "S 3.0 value Health 30 30 actor=ally\nS 3.2 value Health 20 20 actor=ally\n"
                  + receipt
                  + " value Health 30 30 actor=ally"
                  + GUESSED)
          .check(new PhantomAttribute());
    }
  }

  @Test
  void aPropertyThatCannotReplicateCountsOnlyIfPredicted() {
    String start =
        """
        S 0.5 value Heat 0 0 cause=initial replicates=false
        C 0.6 value Heat 0 0 cause=initial replicates=false
        """;
    Script.capture(start + "S 1.1 value Heat 5 5\nC 3.0 value Heat 7 7")
        .check(new PhantomAttribute());
    Script.capture(
            start
                + """
                C 1.0 start GA_Fire 1; apply GE_Heat key=1 handle=1 mods=Heat:AddBase:5 !not-replicated; value Heat 0 5
                S 1.1 start GA_Fire 1; value Heat 5 5; ack 1
                C 1.2 ack 1; value Heat 0 0; remove 1
                """)
        .check(new PhantomAttribute());
  }

  @Test
  void anActorThatTheClientHasLostIsNoLongerJudged() {
    String slowed =
        """
        S 0.5 value Speed 600 600 cause=initial
        C 0.6 value Speed 600 600 cause=initial
        S 1.0 apply GE_Slow handle=1 mods=Speed:AddBase:-300 tags=Slowed; value Speed 600 300; tag tag=Slowed count=1
        C 1.1 copy GE_Slow handle=1 mods=Speed:AddBase:-300 tags=Slowed; value Speed 600 300; tag tag=Slowed count=1
        S 4.0 remove 1; value Speed 600 600; tag tag=Slowed count=0
        C 4.1 %s
        C 4.2 value Health 0 0 cause=replicated
        """;
    for (String loss : List.of("actor owner=null", "actor owner=second")) {
      Script.capture(slowed.formatted(loss))
          .check(new PhantomAttribute(), new ModifierDivergence(), new TagDivergence());
    }
    Script.capture(
            slowed
                .formatted("actor owner=null; actor owner=client")
                .replace(
                    "remove 1; value Speed 600 600",
                    "remove 1; value Speed 600 600 !evaluated-differently"))
        .check(new PhantomAttribute());
  }
}
