package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.gyre.os.HotSpotFlags;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The compilers start when a run has earned them. */
class CompilersIT {
  private static final String LOGGED =
      "env -u JAVA_HOME GYRE_JAVA_OPTIONS='-Dpolyglot.engine.TraceCompilationDetails=true"
          + " -Dpolyglot.log.file=log' $GYRE main.js";

  @TempDir Path folder;

  @Test
  void aProgramThatKeepsMeetingNewCodeCompilesNothing() throws IOException {
    String log =
        compilationsOf(
            """
            const warm = (n) => n + 1;
            for (let i = 0; i < 2000; i++) Function('warm', `return warm(${i})`)(warm);
            """);

    assertThat(log).doesNotContain("opt queued");
  }

  @Test
  void aProgramThatRepeatsItselfIsCompiled() throws IOException {
    String log =
        compilationsOf(
            """
            const { readFileSync } = require('fs');
            (function again() {
              if (!/opt queued.* again /.test(readFileSync('log', 'latin1'))) setImmediate(again);
            })();
            """);

    assertThat(log).contains("opt queued");
  }

  @Test
  void aNewPrototypeForOneObjectLeavesOtherCodeCompiled() throws IOException {
    assertStaysCompiled("settings.step", "Object.setPrototypeOf({ other: 1 }, null)");
  }

  @Test
  void theFirstUseOfAGlobalOrAMemberLeavesOtherCodeCompiled() throws IOException {
    assertStaysCompiled(
        "Buffer.poolSize + typeof setTimeout + typeof process.env + typeof process.kill",
        "URL; console; process.stdout; globalThis.mine = 1");
  }

  @Test
  void aFunctionThatAwaitsTheItemsOfAnArrayIsCompiled() throws IOException {
    String log =
        compilationsOf(
            """
            const { readFileSync } = require('fs');
            async function* each() { yield* [1]; for await (const item of [2]) yield item; }
            // The log has one line for the function, and one for its body.
            const isTried = () =>
              readFileSync('log', 'latin1').match(/opt (done|failed).*Tier 1/g)
                ?.filter((line) => line.includes(' each ')).length >= 2;
            (async () => {
              while (!isTried()) for (let i = 0; i < 100; i++) await Array.fromAsync(each());
            })();
            """);

    assertThat(log).contains("opt done").doesNotContain("opt failed");
  }

  @Test
  void aLongSearchStartsGraalWithNothingToCompile() throws IOException {
    assumeAJit();
    Files.writeString(
        folder.resolve("main.js"),
        "for (let i = 0; i < 20; i++) require('fs').readFile(__filename, () => {});");

    Shell.run(
        folder,
        "env -u JAVA_HOME GYRE_JAVA_OPTIONS=-Xlog:class+load:file=log"
            + " $GYRE explore --max-seconds 5 main.js");

    assertThat(folder.resolve("log"))
        .content()
        .contains("TruffleCallBoundaryInstrumentationFactory");
  }

  @Test
  void aFlagOfTheRunningJvmChanges() {
    var jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    long before = Long.parseLong(jvm.getVMOption("Tier3DelayOn").getValue());

    HotSpotFlags.set(Map.of("Tier3DelayOn", -1L, "PrintCommandLineFlags", 1L, "NoSuchFlag", 1L));
    String changed = jvm.getVMOption("Tier3DelayOn").getValue();
    HotSpotFlags.set(Map.of("Tier3DelayOn", before));

    assertThat(changed).isEqualTo("-1");
    assertThat(jvm.getVMOption("PrintCommandLineFlags").getValue()).isEqualTo("false");
  }

  private void assertStaysCompiled(String expression, String statement) throws IOException {
    String log =
        compilationsOf(
            """
            const { readFileSync } = require('fs');
            const settings = { step: 1 };
            // The log shows a return to the interpreter only after a side effect.
            const warm = (n) => Math.random() + n + %s;
            while (!/opt done.* warm /.test(readFileSync('log', 'latin1'))) {
              for (let i = 0; i < 1000; i++) warm(i);
            }
            %s;
            warm(0);
            """
                .formatted(expression, statement));

    assertThat(log).contains("opt done").doesNotContainPattern("opt (inval.|deopt) .* warm ");
  }

  private void assumeAJit() {
    String version = Shell.run(folder, "env -u JAVA_HOME $GYRE --version").stdout();
    assumeTrue(System.getenv("CI") != null || version.contains("JDK 25"), "The JIT needs JDK 25");
  }

  private String compilationsOf(String script) throws IOException {
    assumeAJit();
    Files.writeString(folder.resolve("main.js"), script);
    Files.createFile(folder.resolve("log"));
    assertThat(Shell.run(folder, LOGGED).stderr()).isEmpty();
    return Files.readString(folder.resolve("log"));
  }
}
