package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.evaluate;
import static dev.gyre.node.embed.Scripts.failureOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** The tests that need few runtimes once more, in child JVMs, and what only a child can do. */
class IsolatedModeTest {
  private static boolean wasIsolated;

  @BeforeAll
  static void isolate() {
    wasIsolated = Scripts.isIsolated;
    Scripts.isIsolated = true;
  }

  @AfterAll
  static void restore() {
    Scripts.isIsolated = wasIsolated;
  }

  @Nested
  class WholeValues extends WholeValuesTest {}

  @Nested
  class JavaTypes extends JavaTypesTest {}

  @Nested
  class Handles extends HandlesTest {}

  @Nested
  class Limits extends LimitsTest {}

  private static ProcessHandle childOf(JsModule calls) {
    long pid = calls.call("evaluate", Long.class, "return process.pid").join();
    assertThat(pid).isNotEqualTo(ProcessHandle.current().pid());
    return ProcessHandle.of(pid).orElseThrow();
  }

  @Test
  void deadChildFailsOnlyItsOwnCallAndIsReplaced() {
    ProcessHandle second;
    try (JsPool pool = Scripts.builder().startPool(1, 5)) {
      JsModule calls = pool.module("./calls.js");
      ProcessHandle first = childOf(calls);
      CompletableFuture<Object> began = new CompletableFuture<>();
      CompletableFuture<Void> doomed =
          calls.call(
              "evaluate", Void.class, "args[0](); for (;;);", (JavaFunction) began::complete);
      began.join();
      CompletableFuture<Integer> queued = calls.call("echo", Integer.class, 1);
      first.destroyForcibly();

      assertThat(failureOf(doomed)).isInstanceOf(StoppedException.class);
      assertThat(queued.join()).isOne();
      second = childOf(calls);
    }
    assertThat(second.isAlive()).isFalse();
  }

  @Test
  void loneRuntimeOutlivesAKillButNotItsOwnExit() {
    try (JsRuntime js = Scripts.builder().start()) {
      JsModule calls = js.module("./calls.js");
      ProcessHandle first = childOf(calls);
      first.destroyForcibly();
      first.onExit().join();

      assertThat(childOf(calls)).isNotEqualTo(first);
      assertThat(failureOf(calls.call("exit", Void.class, 3))).hasMessageContaining("code 3");
      assertThat(js.isRunning()).isFalse();
      assertThat(failureOf(calls.call("echo", Void.class, 1))).hasMessageContaining("code 3");
      assertThat(js.exitCode().toCompletableFuture().join()).isEqualTo(3);
    }
  }

  @Test
  void childThatCannotStartSaysWhy() {
    RuntimeBuilder builder =
        Gyre.builder().isolated(Path.of(System.getProperty("java.home")), "-XX:+NoSuchOption");

    assertThatIllegalStateException()
        .isThrownBy(builder::start)
        .withMessageContaining("NoSuchOption");
  }

  /** Prints the pid of a child that spins. */
  static final class Host {
    public static void main(String[] args) {
      JavaFunction print =
          pid -> {
            System.out.println(pid.get(0));
            return null;
          };
      JsRuntime js = Scripts.isolated(Scripts.builder()).start();
      evaluate(js, "args[0](process.pid); for (;;);", print).join();
    }

    private Host() {}
  }

  @Test
  void childEndsWhenItsHostIsKilled() throws IOException {
    String java = ProcessHandle.current().info().command().orElseThrow();
    String classPath = System.getProperty("java.class.path");
    Process host =
        new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", "-cp", classPath, Host.class.getName())
            .start();
    try {
      long pid = Long.parseLong(host.inputReader(UTF_8).readLine());
      ProcessHandle child = ProcessHandle.of(pid).orElseThrow();
      host.destroyForcibly();

      // With no parent to collect it, a child that has ended may stay listed, with no command.
      BooleanSupplier runs = () -> child.isAlive() && child.info().command().isPresent();
      for (int tries = 0; tries < 300 && runs.getAsBoolean(); tries++) {
        child.onExit().completeOnTimeout(child, 100, MILLISECONDS).join();
      }
      boolean outlived = runs.getAsBoolean();
      child.destroyForcibly();
      assertThat(outlived).isFalse();
    } finally {
      host.destroyForcibly();
    }
  }
}
