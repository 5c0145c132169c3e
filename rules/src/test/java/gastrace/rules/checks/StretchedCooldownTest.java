package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;

class StretchedCooldownTest {
  /** One use at a time, of an effect that lasts some seconds and whose end is heard some later. */
  private static String use(int key, String effect, double lasts, double heard, String mark) {
    double at = key * 4;
    return """
        C %s start GA_Pistol %7$s; apply %6$s handle=1%7$s key=%7$s duration=%8$s %9$s; ability.committed ability=GA_Pistol key=%7$s
        S %s start GA_Pistol %7$s; apply %6$s handle=%7$s key=%7$s duration=%8$s; ack %7$s
        C %s accept %7$s; copy %6$s handle=2%7$s key=%7$s duration=%8$s; ack %7$s; remove 1%7$s
        S %s remove %7$s
        C %s remove 2%7$s
        """
        .formatted(
            at,
            at + 0.1,
            at + 0.2,
            at + 0.1 + lasts,
            at + 0.1 + lasts + heard,
            effect,
            key,
            lasts,
            mark);
  }

  private static List<Finding> check(String capture) {
    return Script.capture(capture).check(new StretchedCooldown());
  }

  @Test
  void aShortCooldownIsOneNoteWithItsFigures() {
    StretchedCooldown rule = new StretchedCooldown();
    List<Finding> findings =
        Script.capture(
                use(1, "GE_Cooldown", 0.3, 0.1, "!removal-not-predicted")
                    + use(2, "GE_Cooldown", 0.3, 0.3, ""))
            .check(rule);
    assertThat(findings.get(0).message())
        .isEqualTo("The cooldown of GA_Pistol lasted 500 ms on client instead of 300 ms");
    assertThat(rule.remarks().get("GA_Pistol"))
        .contains("2 uses", "averaged 600 ms", "instead of 300 ms", "longest was 700 ms");
  }

  @Test
  void aSlowUpdate() {
    check(use(1, "GE_Pistol_CD", 1, 0.9, "!late-update"));
  }

  @Test
  void aCooldownKnownOnlyByItsCommit() {
    check(use(1, "GE_Wait", 0.3, 0.1, "tags=Gun.Busy !removal-not-predicted"));
  }

  @Test
  void logsTakeTheDurationFromTheServer() {
    List<Finding> findings =
        Script.logs(
                """
                C 1.0 sent 1; added GE_Cooldown 5 1 !removal-not-predicted; applied GE_Cooldown; activated GA_Pistol 1
                S 1.1 added GE_Cooldown 1 1; applied GE_Cooldown; accept GA_Pistol 1
                C 1.2 accept GA_Pistol 1; copy GE_Cooldown 6 1 0; ack 1; remove GE_Cooldown 5
                S 1.4 remove GE_Cooldown 1 1
                C 1.5 remove GE_Cooldown 6 1
                """)
            .check(new StretchedCooldown());
    assertThat(findings.get(0).message()).contains("lasted 500 ms", "instead of 300 ms");
  }

  @Test
  void aRoundTripIsLittleOfALongCooldown() {
    StretchedCooldown rule = new StretchedCooldown();
    Script.capture(use(1, "GE_Cooldown", 3, 0.1, "")).check(rule);
    assertThat(rule.remarks().get("GA_Pistol")).contains("3.2 s", "instead of 3.0 s");
  }

  @Test
  void aBuffIsNoCooldown() {
    check(use(1, "GE_Haste", 0.3, 0.1, "tags=Status.Fast mods=Speed:AddBase:5"));
    check(use(1, "GE_Abcd", 0.3, 0.1, ""));
  }

  @Test
  void aCooldownThatTheGameExtends() {
    check(use(1, "GE_Cooldown", 2, 0.1, "").replace("duration=2.0", "duration=1.0"));
  }

  @Test
  void aRejectedUse() {
    check(
        """
        C 1.0 start GA_Pistol 1; apply GE_Cooldown handle=5 key=1 duration=0.1
        S 1.1 reject 1; ack 1
        C 1.2 reject 1; remove 5; ack 1
        """);
  }

  @Test
  void aCutOrAGapHidesTheEnd() {
    Script.capture(use(1, "GE_Cooldown", 0.3, 0.1, ""))
        .endingAt(4.45)
        .check(new StretchedCooldown());
    check(use(1, "GE_Cooldown", 0.3, 0.1, "").replace("remove 11", "remove 11; dropped count=4"));
  }
}
