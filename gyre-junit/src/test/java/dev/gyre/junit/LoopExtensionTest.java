package dev.gyre.junit;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.gyre.loop.EventLoop;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the classes nested here, which the build passes over, and looks at their results. */
@SuppressWarnings("FutureReturnValueIgnored")
class LoopExtensionTest {
  private static final Set<String> SEEN = new HashSet<>();

  private static Map<String, String> resultsOf(Class<?> tests) {
    Map<String, String> results = new TreeMap<>();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request().selectors(selectClass(tests)).build(),
            new TestExecutionListener() {
              @Override
              public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (test.isTest()) {
                  results.put(
                      test.getDisplayName().replaceFirst("\\(.*", ""),
                      result.getThrowable().map(Throwable::toString).orElse("passes"));
                }
              }
            });
    return results;
  }

  @VirtualTime
  static class Timed {
    private int refreshes;

    @BeforeEach
    void start(ScheduledExecutorService executor) {
      executor.scheduleAtFixedRate(() -> refreshes++, 10, 10, MINUTES);
    }

    @ParameterizedTest(name = "{0} hours")
    @ValueSource(ints = {1, 24})
    void waits(int hours, EventLoop loop, Clock clock) throws InterruptedException {
      long began = clock.millis();
      loop.runFor(Duration.ofHours(hours));
      assertThat(refreshes).isEqualTo(6 * hours);
      assertThat(clock.millis() - began).isEqualTo(HOURS.toMillis(hours));
    }

    @Test
    void failsLater(EventLoop loop) {
      loop.setTimeout(() -> Integer.parseInt("late"), Duration.ofDays(1));
    }

    @Test
    void throwsChecked() throws IOException {
      throw new IOException("checked");
    }

    @Test
    void neverEnds(EventLoop loop) {
      loop.setInterval(() -> {}, Duration.ofSeconds(1));
    }
  }

  @Test
  void testsRunInVirtualTime() {
    Map<String, String> results = resultsOf(Timed.class);

    assertThat(results)
        .containsEntry("1 hours", "passes")
        .containsEntry("24 hours", "passes")
        .containsEntry("throwsChecked", "java.io.IOException: checked");
    assertThat(results.get("failsLater")).startsWith("java.lang.NumberFormatException");
    assertThat(results.get("neverEnds")).contains("its loop never ends");
  }

  @EverySchedule
  static class Racing {
    private final List<String> log = new ArrayList<>();
    @TempDir Path folder;

    @BeforeEach
    void start(Executor pool) {
      pool.execute(() -> log.add("a"));
    }

    @AfterEach
    void record(EventLoop loop) throws InterruptedException {
      loop.runFor(Duration.ofSeconds(1));
      SEEN.add(String.join("", log));
    }

    @Nested
    class Inner {
      @Test
      void steady(Executor pool) {
        assertThat(folder).isDirectory();
        pool.execute(() -> log.add("b"));
      }
    }

    @Test
    void racy(ScheduledExecutorService pool) throws Exception {
      assertThat(pool.submit(() -> log.get(0)).get()).isEqualTo("a");
    }

    @Test
    @VirtualTime
    void racyButRunOnce(ScheduledExecutorService pool) throws Exception {
      racy(pool);
    }

    @Test
    void assumes() {
      assumeTrue(false);
    }
  }

  @Test
  void eachScheduleStartsAfresh() {
    Map<String, String> results = resultsOf(Racing.class);

    assertThat(results).containsEntry("steady", "passes").containsEntry("racyButRunOnce", "passes");
    assertThat(SEEN).containsExactlyInAnyOrder("a", "ab", "ba");
    assertThat(results.get("assumes")).startsWith("org.opentest4j.TestAbortedException");
    assertThat(results.get("racy"))
        .contains("IndexOutOfBoundsException", "is held up", "@EverySchedule(replay = \"g");
  }
}
