package dev.gyre.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.gyre.loop.world.Clock;
import dev.gyre.loop.world.RealWorld;
import java.security.SecureRandom;
import java.util.function.Supplier;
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

  /** What reaches the operating system, as the class and name of a method or a field. */
  private static final String THE_SYSTEM =
      String.join(
          "|",
          "java\\.nio\\.(file\\.(Files|FileSystems?|spi)|channels)\\..*",
          "java\\.nio\\.file\\.Path\\.(toRealPath|toAbsolutePath|toFile|register)",
          "java\\.io\\.(File|RandomAccessFile|Console)\\w*\\..*",
          "java\\.net\\.((Server|Datagram)?Socket|URL|NetworkInterface|http)\\..*",
          "java\\.net\\.InetAddress\\.get((All)?ByName|LocalHost|(Canonical)?HostName)",
          "java\\.lang\\.(Runtime|Process|ProcessBuilder|ProcessHandle|management)\\..*",
          "java\\.lang\\.System\\.(?!arraycopy|identityHashCode|gc).*",
          "java\\.lang\\.Math\\.random|java\\.time\\.\\w+\\.now",
          "java\\.security\\.SecureRandom\\.getInstanceStrong",
          "dev\\.gyre\\.loop\\.(fs|world\\.RealWorld)\\..*",
          "dev\\.gyre\\.net\\.Network\\..*",
          "dev\\.gyre\\.os\\.(?!Brotli|Errno|File|JdkFailures|Names|SystemException)\\w+\\..*");

  @Test
  void builtInsReachTheSystemOnlyThroughTheMachine() {
    noClasses()
        .that()
        .resideInAPackage("dev.gyre.node..")
        .and()
        .resideOutsideOfPackages(
            "..machine..", "..permissions", "..engine..", "..budget", "..embed..")
        .should()
        .accessTargetWhere(describe("reaches the system", ArchitectureTest::reachesTheSystem))
        .orShould()
        .callConstructor(SecureRandom.class)
        .check(GYRE);
  }

  private static boolean reachesTheSystem(JavaAccess<?> access) {
    return (access.getTargetOwner().getName() + "." + access.getName()).matches(THE_SYSTEM);
  }

  @Test
  void onlyTheMachineAsksWhichWorldItIs() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.gyre.node..", "dev.gyre.trace..")
        .and()
        .resideOutsideOfPackages("..machine..", "..embed..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(RealWorld.class)
        .check(GYRE);
  }

  @Test
  void runtimeKnowsNothingOfEmbedding() {
    noClasses()
        .that()
        .resideInAPackage("dev.gyre.node..")
        .and()
        .resideOutsideOfPackage("..embed..")
        .and()
        .doNotHaveSimpleName("Catalog")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..embed..")
        .check(GYRE);
  }

  @Test
  void onlyLoadingCountsAsWarmUp() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..kernel", "dev.gyre.loop.world")
        .and()
        .doNotHaveSimpleName("RealTransport")
        .should()
        .callMethod(Clock.class, "warmUp", Supplier.class)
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
