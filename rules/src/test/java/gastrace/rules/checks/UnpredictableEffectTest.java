package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UnpredictableEffectTest {
  private static Script use(String before, String client, String server) {
    return Script.capture(
        """
        %s
        C 1.0 start GA_Use 1%s
        S 1.1 start GA_Use 1%s; ack 1
        C 1.2 accept 1; ack 1; remove 5
        """
            .formatted(before, client, server));
  }

  private static void check(String before, String client, String server) {
    use(before, client, server).check(new UnpredictableEffect());
  }

  @Test
  void isOffUntilSelected() {
    assertThat(new UnpredictableEffect().info().onByDefault()).isFalse();
  }

  @Test
  void anExecutionIsOneNoteForAllItsKeys() {
    UnpredictableEffect rule = new UnpredictableEffect();
    Script.capture(
            """
            C 1.0 start GA_Mend 1; apply GE_Mend handle=5 key=1 executions=Heal !execution
            C 1.2 accept 1; ack 1; remove 5
            C 2.0 start GA_Mend 2; apply GE_Mend handle=6 key=2 executions=Heal
            C 2.2 accept 2; ack 2; remove 6
            """)
        .only("C")
        .check(rule);
    assertThat(rule.remarks().get("GE_Mend")).startsWith("2 predictions");
  }

  @Test
  void periodicEffect() {
    check("", "", "; apply GE_Regen handle=1 key=0 period=1 !periodic");
    check("", "; block GE_Regen key=1 reason=Periodic !periodic", "");
  }

  @Test
  void metaAttribute() {
    check(
        "",
        "; apply GE_Hit actor=foe handle=5 key=1 mods=Damage:AddBase:9",
        "; apply GE_Hit actor=foe key=1 mods=Damage:AddBase:9 !meta-attribute; value Damage 9 9 actor=foe; value Damage 0 0 actor=foe");
  }

  @Test
  void removalInsideTheWindow() {
    check("S 0.5 apply GE_Slow handle=1 key=0 duration=5", "", "; remove 1 !removal");
  }

  /** One use of an ability for each word, which is what the server logs in its window. */
  private static void checkLogs(String... windows) {
    StringBuilder text = new StringBuilder();
    for (int key = 1; key <= windows.length; key++) {
      text.append(
          """
          S %1$d.0 added GE_Slow %1$d 0; applied GE_Slow
          C %1$d.4 sent %1$d; activated GA_Cleanse %1$d
          S %1$d.5 %2$s; accept GA_Cleanse %1$d
          C %1$d.6 accept GA_Cleanse %1$d; ack %1$d
          """
              .formatted(key, windows[key - 1].replace("remove", "remove GE_Slow " + key)));
    }
    Script.logs(text.toString()).check(new UnpredictableEffect());
  }

  @Test
  void aLogShowsARemovalByItsRecurring() {
    checkLogs("remove", "remove", "remove !removal");
  }

  @Test
  void anExpiryInALogFallsInAWindowNowAndThen() {
    checkLogs("remove", "end", "end", "remove", "end", "end", "remove");
  }

  @Test
  void workThatIsMeantForTheServer() {
    check("", "", "; apply GE_Damage actor=foe key=1 executions=Damage");
    check("", "", "; apply GE_Burn actor=foe handle=1 key=0 period=1");
    check("", "", "; apply GE_Hit key=1 mods=Damage:AddBase:9; value Damage 0 0");
  }

  @Test
  void aHealAndACostDownToZeroAreNoMetaAttributes() {
    check(
        "",
        "; apply GE_Heal handle=5 key=1 mods=Health:AddBase:9",
        "; apply GE_Heal key=1 mods=Health:AddBase:9; value Health 9 9");
    check(
        "",
        "; apply GE_Cost handle=5 key=1 mods=Mana:AddBase:-9",
        "; apply GE_Cost key=1 mods=Mana:AddBase:-9; value Mana 0 0");
  }

  @Test
  void anExpiryOrARemovalAfterTheWindow() {
    check("S 0.5 apply GE_Slow handle=1 key=0 duration=0.6", "", "; remove 1");
    check("S 0.5 apply GE_Slow handle=1 key=0 duration=5", "", "; ack 1; remove 1");
  }

  @Test
  void aFurtherStack() {
    check("", "; block GE_Rage key=1 reason=Stacking", "");
  }

  @Test
  void aRejectedKey() {
    Script.capture(
            """
            C 1.0 start GA_Mend 1; apply GE_Mend handle=5 key=1 executions=Heal
            S 1.1 reject 1; ack 1
            C 1.2 reject 1; remove 5; ack 1
            """)
        .check(new UnpredictableEffect());
  }
}
