package gastrace.cli;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import gastrace.parsers.aggregator.Attachment;
import gastrace.parsers.event.EngineProfile;
import gastrace.parsers.event.EngineVersion;
import gastrace.parsers.event.StreamHeader;
import gastrace.parsers.ledger.Match;
import gastrace.parsers.ledger.SettlingClock;
import gastrace.parsers.ledger.Timing;
import gastrace.parsers.model.Recent;
import gastrace.rules.checks.Catalog;
import gastrace.rules.engine.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayeringTest {
  private static final String TESTS =
      LayeringTest.class.getProtectionDomain().getCodeSource().getLocation().getPath();
  private static final String[] RULES = {"gastrace.rules.checks..", "gastrace.rules.wording.."};
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains(TESTS))
          .importPackages("gastrace");

  @Test
  void dependenciesRunOneWayAndTheSimulatorStandsApart() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("cli")
        .definedBy("gastrace.cli..")
        .layer("rules")
        .definedBy("gastrace.rules..")
        .layer("parsers")
        .definedBy("gastrace.parsers..")
        .layer("simulator")
        .definedBy("gastrace.testdata..")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("simulator")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("rules")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("parsers")
        .mayOnlyBeAccessedByLayers("rules", "cli")
        .check(PRODUCT);
  }

  @Test
  void rulesSeeNeitherTextNorJsonNorFiles() {
    noClasses()
        .that()
        .resideInAPackage("gastrace.rules.checks..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "gastrace.parsers.unreal..",
            "gastrace.parsers.capture..",
            "com.fasterxml..",
            "java.nio.file..",
            "java.io..",
            "java.util.regex..")
        .check(PRODUCT);
  }

  @Test
  void rulesKeepNoTimeAndNoState() {
    noClasses()
        .that()
        .resideInAnyPackage(RULES)
        .should()
        .dependOnClassesThat(
            belongToAnyOf(
                Match.class, Timing.class, SettlingClock.class, Recent.class, Attachment.class))
        .check(PRODUCT);
  }

  @Test
  void rulesKnowNoFormatAndNoEngineVersion() {
    noClasses()
        .that()
        .resideInAnyPackage(RULES)
        .should()
        .dependOnClassesThat(
            belongToAnyOf(StreamHeader.class, EngineVersion.class, EngineProfile.class))
        .orShould()
        .callMethodWhere(target(nameMatching("fromLog|sharesLogWith|completeness")))
        .orShould()
        .callMethodWhere(
            target(owner(type(String.class)))
                .and(target(nameMatching("matches|split|replaceAll|contains|startsWith|endsWith"))))
        .check(PRODUCT);
  }

  @Test
  void theChecksPackageHoldsTheRulesAndTheirCatalogAndNoRuleUsesAnother() {
    List<Class<?>> rules = Catalog.rules().stream().<Class<?>>map(Object::getClass).toList();
    classes()
        .that()
        .resideInAPackage("gastrace.rules.checks")
        .and()
        .areTopLevelClasses()
        .and()
        .doNotHaveSimpleName("package-info")
        .should(be(belongToAnyOf(Catalog.class).or(belongToAnyOf(rules.toArray(Class<?>[]::new)))))
        .check(PRODUCT);
    for (Class<?> rule : rules) {
      classes()
          .that()
          .belongToAnyOf(rule)
          .should()
          .onlyHaveDependentClassesThat(belongToAnyOf(rule, Catalog.class))
          .check(PRODUCT);
    }
  }

  @Test
  void noRuleIsLongerThan250Lines() throws IOException {
    for (Rule rule : Catalog.rules()) {
      Path source =
          Path.of("../rules/src/main/java", rule.getClass().getName().replace('.', '/') + ".java");
      assertThat(Files.readAllLines(source).size())
          .as("lines of %s", source)
          .isLessThanOrEqualTo(250);
    }
  }

  @Test
  void noPackagesDependOnEachOtherInACircle() {
    slices().matching("gastrace.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void nothingUsesTheNetwork() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.net\\.(?!URI|URLEncoder|URISyntax).*|javax\\.net\\..*|.*SocketChannel")
        .check(PRODUCT);
  }
}
