package gastrace.rules.checks;

import static org.assertj.core.api.Assertions.assertThat;

import gastrace.rules.engine.Finding;
import java.util.Comparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A base value that a client wrote under a rejected key, in the logs of both sides. */
class LoggedRollbacksTest {
  private static final String CONFIRMED = " !client-wrote-base";
  private static final String SUSPECTED = " !client-wrote-base/warning";

  /** Ammo goes from 30 to 29 on the client at 5 s. The other lines fall in among these by time. */
  private static Script written(String mark, String others) {
    String all =
        """
        C 5.0 sent 1; set Ammo 30 29%s; activated GA_Shot 1
        S 5.1 reject GA_Shot 1 Status.Stunned; ack 1
        C 5.2 reject GA_Shot 1; ack 1
        %s
        """
            .formatted(mark, others);
    return Script.logs(
        String.join(
            "\n",
            all.lines()
                .filter(line -> !line.isBlank())
                .sorted(Comparator.comparing(line -> Double.valueOf(line.split(" ", -1)[1])))
                .toList()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"5.4", "5.5", "5.6"})
  void aSilentServerConfirmsIt(String engine) {
    assertThat(written(CONFIRMED, "").engine(engine).check(new PhantomAttribute()))
        .extracting(Finding::message)
        .containsExactly("Ammo is 1 too low on client after a rollback: 29 instead of 30");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // Another attribute.
        "S 5.3 set Mana 30 20",
        // Long before, and a repair long after.
        "S 2.0 set Ammo 31 30\nS 9.0 set Ammo 30 12",
        // Regeneration at the limit, which changes nothing and so sends nothing.
        "S 4.8 set Ammo 30 30\nS 5.8 set Ammo 30 30",
        // Another actor's value on the client.
        "C 5.5 set Ammo 8 7"
      })
  void staysConfirmedBeside(String others) {
    written(CONFIRMED, others).check(new PhantomAttribute());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // Replication prints nothing on a client that has no aggregator.
        "S 5.6 set Ammo 30 12",
        // A change that was still on its way.
        "S 4.95 set Ammo 30 12",
        // No line says whose it is.
        "S 5.6 set Ammo 8 7",
        // Regeneration.
        "S 4.5 set Ammo 29 30\nS 5.5 set Ammo 30 31",
        // Another player's shot, which happens to give the same value.
        "S 5.6 set Ammo 30 29; ack 700; Hero_9: Activated [5] GA_Other_C_0. Level: 1. PredictionKey: [700/0].",
        // The game restores it from a clamped value, which was never printed.
        "C 5.4 set Ammo 0 30",
        // A clamp undid the write, as the next line shows.
        "C 5.4 set Ammo 30 25"
      })
  void isOnlySuspectedBeside(String others) {
    written(SUSPECTED, others).check(new PhantomAttribute());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // Both sides set the same value, as at a respawn, in either order.
        "S 4.9 set Ammo 30 29",
        "S 5.6 set Ammo 30 29; set Ammo 8 7",
        // The client's next shot is accepted, and the server's value replaces both.
        "C 5.4 sent 2; set Ammo 29 28; activated GA_Shot 2\nS 5.5 set Ammo 30 28; accept GA_Shot 2\nC 5.6 accept GA_Shot 2; ack 2",
        // The game undoes it, or replication is seen to.
        "C 5.3 set Ammo 29 30",
        "S 5.6 set Ammo 30 12\nC 5.7 base Ammo 29 12"
      })
  void leavesAlone(String others) {
    written("", others).check(new PhantomAttribute());
  }

  @Test
  void anActorThatTheClientSpawnedIsItsOwnAffair() {
    Script.logs(
            """
            C 5.0 sent 1; LogGameplayEffects: [ROLE_Authority] InternalUpdateNumericalAttribute Health OldValue = 0.00  NewValue = 40.00.; activated GA_Decoy 1
            S 5.1 reject GA_Decoy 1; ack 1
            C 5.2 reject GA_Decoy 1; ack 1
            """)
        .check(new PhantomAttribute());
  }

  @Test
  void aServerThatWouldNotHaveShownAChangeProvesNothing() {
    written(SUSPECTED, "").without('S', "LogGameplayEffects").check(new PhantomAttribute());
    written(SUSPECTED, "").without('S', "LogTemp").check(new PhantomAttribute());
  }
}
