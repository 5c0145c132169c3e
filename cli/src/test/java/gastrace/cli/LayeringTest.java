package gastrace.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class LayeringTest {
  private static final String TESTS =
      LayeringTest.class.getProtectionDomain().getCodeSource().getLocation().getPath();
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
            "java.nio.file..")
        .check(PRODUCT);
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
