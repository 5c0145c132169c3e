package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttributeFlickerTest {
  private static final String COST =
      """
      C 0.5 value Mana 100 100
      C 1.0 start GA_Cast 1; apply GE_Cost handle=5 key=1 mods=Mana:AddBase:-10; value Mana 100 90
      S 1.1 start GA_Cast 1; apply GE_Cost key=1 mods=Mana:AddBase:-10; ack 1
      C 1.2 accept 1
      """;
  private static final String ACK = "ack 1; remove 5; ";

  private static List<Finding> check(String capture) {
    return Script.capture(capture).check(new AttributeFlicker());
  }

  @Test
  void ackBeforeTheBaseIsANoteEachTimeWithTheirFigures() {
    AttributeFlicker rule = new AttributeFlicker();
    List<Finding> findings =
        Script.capture(
                COST
                    + """
                    C 1.3 ack 1; remove 5; value Mana 100 100 !gap
                    C 1.4 value Mana 90 90
                    C 5.0 start GA_Cast 2; apply GE_Cost handle=6 key=2 mods=Mana:AddBase:-20; value Mana 90 70
                    S 5.1 start GA_Cast 2; ack 2
                    C 5.2 accept 2; ack 2; remove 6; value Mana 90 90 !gap
                    C 5.5 value Mana 70 70
                    """)
            .check(rule);
    assertThat(findings.get(0).message())
        .isEqualTo("Mana showed 100 instead of 90 on client for 100 ms");
    assertThat(rule.remarks().get("Mana"))
        .isEqualTo("Mana flickered 2 times, by up to 20, for 200 ms on average and 300 ms at most");
  }

  @Test
  void baseBeforeTheAck() {
    check(COST + "C 1.3 value Mana 90 80 !overlap\nC 1.4 " + ACK + "value Mana 90 90");
  }

  @Test
  void predictionThatEndsBeforeItsKey() {
    check(COST + "C 1.25 remove 5; value Mana 100 100 !unknown\nC 1.4 ack 1; value Mana 90 90");
  }

  @Test
  void anotherActorsLineInALogIsPassedOver() {
    Script.logs(
            """
            C 1.0 sent 1; added GE_Cost 5 1; set Mana 100 90; applied GE_Cost; activated GA_Cast 1
            C 1.2 accept GA_Cast 1; ack 1; remove GE_Cost 5; set Mana 90 100 !gap
            C 1.3 set Mana 40 30
            C 1.4 base Mana 100 90
            """)
        .only("C")
        .check(new AttributeFlicker());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "C 1.3 " + ACK + "value Mana 100 100; value Mana 90 90",
        "C 1.3 value Mana 90 80; " + ACK + "value Mana 90 90",
        "C 1.3 " + ACK + "value Mana 100 100",
        "C 1.3 " + ACK + "value Mana 100 100\nC 4 value Mana 90 90",
        "C 1.3 " + ACK + "value Mana 100 100; dropped count=1\nC 1.4 value Mana 90 90",
        "C 1.3 " + ACK + "value Mana 90 90\nC 1.4 value Mana 95 95\nC 1.5 value Mana 90 90",
        "C 1.3 " + ACK + "value Mana 75 75\nC 1.4 value Mana 80 80",
        "C 1.3 "
            + ACK
            + "value Mana 100 100\n"
            + "C 1.4 start GA_Cast 2; apply GE_Cost handle=6 key=2 mods=Mana:AddBase:-10; value Mana 100 90"
      })
  void noWrongValueEndsAFrame(String rest) {
    check(COST + rest);
  }

  @Test
  void aRollbackAndThenDamageOfTheSameSize() {
    check(
        """
        C 1.0 start GA_Cast 1; apply GE_Cost handle=5 key=1 mods=Mana:AddBase:-10; value Mana 100 90
        S 1.1 reject 1; ack 1
        C 1.2 reject 1; remove 5; value Mana 100 100; ack 1
        C 1.3 value Mana 90 90
        """);
  }

  @Test
  void aKeyThatACoreRuleReportsGivesNoNote() {
    Script.capture(
            COST.replace(
                    "apply GE_Cost key=1 mods=Mana:AddBase:-10",
                    "block GE_Cost key=1 reason=chance !chance")
                + "C 1.3 "
                + ACK
                + "value Mana 100 100\nC 1.4 value Mana 90 90")
        .check(new AttributeFlicker(), new CanApplyDivergence());
  }
}
