package gastrace.testdata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import gastrace.testdata.scenario.EngineVersion;
import gastrace.testdata.scenario.Extra;
import gastrace.testdata.scenario.Fault;
import gastrace.testdata.scenario.Form;
import gastrace.testdata.scenario.GameStyle;
import gastrace.testdata.scenario.Network;
import gastrace.testdata.scenario.Scenario;
import gastrace.testdata.scenario.Symptom;
import gastrace.testdata.scenario.Truth;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TruthTest {
  private static final Set<Fault> ONLY_BEFORE_5_4 =
      EnumSet.of(Fault.CHILD_NOT_LINKED, Fault.PARENT_NEVER_SENT);
  private static final Set<Fault> ALWAYS_OPTIONAL =
      EnumSet.of(Fault.TAG_RACE, Fault.SERVER_CUT_SHORT);

  @TempDir Path folder;

  private List<Truth> truths(Scenario scenario) throws IOException {
    return Simulation.run(scenario, Form.CAPTURE, folder).truths();
  }

  private List<Truth> required(Scenario scenario) throws IOException {
    return truths(scenario).stream()
        .filter(truth -> !truth.optional() && !truth.symptom().isNote())
        .toList();
  }

  @ParameterizedTest
  @EnumSource(EngineVersion.class)
  void healthyMatchesRequireNoFinding(EngineVersion engine) throws IOException {
    for (GameStyle style : GameStyle.values()) {
      Scenario scenario =
          Scenario.of(style.name().length())
              .withEngine(engine)
              .withStyle(style)
              .adding(Extra.EARLY_SIGNALS)
              .withFirstKey(32_700);
      assertThat(required(scenario)).as("%s", style).isEmpty();
      assertThat(required(scenario.withNetwork(Network.POOR).withListenServer(true)))
          .as("%s, poor", style)
          .isEmpty();
    }
  }

  @Test
  void healthyMatchesHaveRejectionsTagRacesAndLostCues() throws IOException {
    assertThat(truths(Scenario.of(1).withSeconds(400).withNetwork(Network.POOR)))
        .filteredOn(Truth::optional)
        .extracting(Truth::symptom)
        .contains(Symptom.ACTIVATION_REJECTED, Symptom.CAN_APPLY_DIVERGENCE, Symptom.MISSING_CUE);
  }

  @ParameterizedTest
  @EnumSource(Fault.class)
  void eachFaultGivesItsOwnSymptomAndRequiresNoOther(Fault fault) throws IOException {
    EngineVersion engine =
        ONLY_BEFORE_5_4.contains(fault) ? EngineVersion.V5_3 : EngineVersion.V5_5;
    List<Truth> truths =
        truths(fault.fittedInto(Scenario.of(3).withEngine(engine).withFaults(fault)));

    assertThat(truths)
        .extracting(Truth::fault, Truth::symptom, Truth::optional)
        .contains(tuple(fault, fault.symptom(), ALWAYS_OPTIONAL.contains(fault)));
    assertThat(truths)
        .filteredOn(truth -> truth.symptom() != fault.symptom())
        .allMatch(Truth::optional);
  }

  @Test
  void everySymptomThatGameCodeCanCauseHasAFault() {
    assertThat(Fault.all().stream().map(Fault::symptom).distinct())
        .containsExactlyInAnyOrderElementsOf(
            EnumSet.complementOf(EnumSet.of(Symptom.ACTIVATION_REJECTED, Symptom.ENGINE_WARNING)));
  }

  @ParameterizedTest
  @CsvSource({
    "CHILD_NOT_LINKED, V5_4",
    "PARENT_NEVER_SENT, V5_5",
    "REMOVAL_TAG_BLOCKS, V5_4",
    "STACKED_ON_SERVER, V5_7"
  })
  void aMistakeThatThisVersionForgivesIsNoTruth(Fault fault, EngineVersion engine)
      throws IOException {
    assertThat(required(Scenario.of(3).withEngine(engine).withFaults(fault))).isEmpty();
  }

  @Test
  void aMistakeThatNeedsLagIsNoTruthWithoutIt() throws IOException {
    assertThat(
            required(
                Scenario.of(3).withNetwork(Network.LAN).withFaults(Fault.SHORT_EFFECT_REPLAYED)))
        .isEmpty();
  }

  @Test
  void logsBefore54HaveNoKeysToShowAFaultBy() throws IOException {
    Scenario scenario = Scenario.of(3).withFaults(Fault.SERVER_BLOCKS);

    assertThat(required(scenario)).isNotEmpty().allMatch(truth -> truth.requiredIn(Form.LOGS));
    assertThat(required(scenario.withEngine(EngineVersion.V5_3)))
        .isNotEmpty()
        .noneMatch(truth -> truth.requiredIn(Form.LOGS));
  }

  @Test
  void theDemoShowsEachCoreBugOnce() throws IOException {
    assertThat(Simulation.demo(Form.LOGS, folder).truths())
        .filteredOn(truth -> truth.requiredIn(Form.LOGS))
        .extracting(Truth::rule, Truth::client, Truth::key, Truth::subject)
        .containsExactly(
            tuple("double-played-cue", "client-1", 2, "GameplayCue.Slam"),
            tuple("orphaned-key", "client-1", 4, "GA_Riposte"),
            tuple("can-apply-divergence", "client-1", 5, "GE_Focus"),
            tuple("phantom-attribute", "client-1", 6, "Health"));
  }
}
