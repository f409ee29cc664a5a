package dev.gyre.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses GYRE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.gyre");

  @Test
  void onlyTheEnginePackageKnowsGraal() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.gyre.node.engine..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("com.oracle..", "org.graalvm..")
        .check(GYRE);
  }

  @Test
  void onlyTheOsPackageCallsNativeCode() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.gyre.os")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.sun.jna..")
        .check(GYRE);
  }

  @Test
  void loopStandsAlone() {
    noClasses()
        .that()
        .resideInAPackage("dev.gyre.loop..")
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages("dev.gyre.loop..", "java..", "org.jspecify..")
        .check(GYRE);
  }

  @Test
  void modulesDependOneWay() {
    slices().matching("dev.gyre.(*)..").should().beFreeOfCycles().check(GYRE);
  }
}
