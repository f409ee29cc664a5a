package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.trace.record.Recorder;
import java.io.FilterInputStream;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private static final Limits SMALL = new Limits(500, 10_000, 1, 60);

  private static Event.Stopped stopOf(Traced traced) {
    assertThat(traced.trace().exit().code()).isEqualTo(Limits.EXIT_CODE);
    assertThat(traced.trace().exit().reason()).isEqualTo(Event.Ending.LIMIT);
    return traced.all(Event.Stopped.class).get(0);
  }

  private static String diagnose(String code) {
    return stopOf(Traced.of(code, SMALL)).diagnosis();
  }

  @Test
  void shortWritesMeetTheLimitOfOutputByTheirNumber() {
    Traced traced = Traced.of("for (;;) process.stdout.write('y')", new Limits(9, 999_999, 1, 60));

    assertThat(traced.all(Event.Stopped.class).get(0).message()).endsWith("of 10,000 writes");
  }

  @Test
  void endlessTicksStarveATimer() {
    Traced traced =
        Traced.of(
            "setTimeout(() => {});\nconst spin = () =>\n process.nextTick(spin);\nspin();", SMALL);

    assertThat(stopOf(traced).message()).isEqualTo("Stopped at the limit of 500 callbacks");
    assertThat(stopOf(traced).diagnosis())
        .isEqualTo(
            "the nextTick queue starved 1 timer (from line 1); the ticks are scheduled at line 3");
    assertThat(traced.ran()).hasSize(500);
  }

  @Test
  void endlessAwaitsStarveEverythingElse() {
    assertThat(
            diagnose(
                "setImmediate(Date); setTimeout(Date); (async () => { for (;;) await 0; })();"))
        .isEqualTo(
            "the promise queue starved 1 timer (from line 1) and 1 immediate (from line 1); the jobs are scheduled at line 1");
  }

  @Test
  void endlessIntervalIsBlamedForTheTicksThatItQueues() {
    assertThat(diagnose("\nsetInterval(() => process.nextTick(() => {}), 10);"))
        .isEqualTo(
            "an interval of 10 ms was never cleared and kept the loop alive; scheduled at line 2");
  }

  @Test
  void endlessLoopCannotCatchTheLimit() {
    Traced traced =
        Traced.of(
            "setTimeout(Date);\ntry {\n while (true) {}\n} catch {} finally { console.log(1); }",
            SMALL);

    assertThat(stopOf(traced).diagnosis())
        .isEqualTo(
            "the main script never returned and blocked 1 timer (from line 1); it was running line 3");
    assertThat(traced.output()).isEmpty();
  }

  @Test
  void endlessSchedulingAndPrintingStop() {
    assertThat(stopOf(Traced.of("while (true) setImmediate(Date);", SMALL)).limit())
        .isEqualTo("callbacks");
    assertThat(stopOf(Traced.of("while (true) console.log('x'.repeat(9000));", SMALL)).limit())
        .isEqualTo("output");
  }

  @Test
  void loopOutsideTheProgramsSourcesStopsAtTheTimeLimit() {
    assertThat(stopOf(Traced.of("eval('for (;;) {}')", new Limits(500, 10_000, 1, 1))).limit())
        .isEqualTo("seconds");
  }

  @Test
  void interruptStopsAProgramThatWouldWait() {
    Recorder recorder = new Recorder(SMALL);
    recorder.interrupt();

    assertThat(stopOf(Traced.of("setTimeout(Date, 1e7);", recorder, RealWorld.create())).limit())
        .isEqualTo("interrupt");
  }

  @Test
  void longLoopThatEndsIsTracedToItsEnd() {
    Traced traced =
        Traced.of(
            """
            setImmediate(() => {
              for (let i = 0; i < 1; i++)
                console.log('exact');
            });
            for (var i = 0; i < 12e6; i++) {}
            console.log(i);
            """);

    assertThat(traced.output()).isEqualTo("12000000\nexact\n");
    assertThat(traced.stacksAtOutput()).containsExactly("(top level):6", "(anonymous):3");
    assertThat(traced.all(Event.Skipped.class)).hasSize(1);
  }

  @Test
  void programThatReachesALimitExactlyIsNotStopped() {
    Traced traced = Traced.of("for (let i = 0; i < 500; i++) setImmediate(Date);", SMALL);

    assertThat(traced.trace().exit().code()).isZero();
  }

  @Test
  void programThatIsBlockedInAReadKeepsItsTrace() {
    Recorder recorder = new Recorder(Limits.DEFAULT);
    CompletableFuture<Integer> input = new CompletableFuture<>();
    InputStream silent =
        new FilterInputStream(InputStream.nullInputStream()) {
          @Override
          public int read(byte[] into, int offset, int length) {
            recorder.interrupt();
            return input.join();
          }
        };
    Program program =
        new Program(
            new Program.Eval("console.log('asks'); require('fs').readFileSync(0)"),
            List.of(),
            Map.of(),
            Traced.ROOT,
            "gyre",
            new Stdio(silent, System.out, System.err, descriptor -> false));

    Traced traced = new Traced(recorder.run(Traced.ENGINE, new VirtualWorld(), program));
    input.complete(-1);

    assertThat(traced.output()).isEqualTo("asks\n");
    assertThat(traced.trace().exit().reason()).isEqualTo(Event.Ending.LIMIT);
  }
}
