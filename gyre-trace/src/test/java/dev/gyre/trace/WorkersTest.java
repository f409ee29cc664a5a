package dev.gyre.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.output.Table;
import dev.gyre.trace.record.Recorder;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkersTest {
  private static String starting(String code) {
    return "new worker_threads.Worker(`" + code + "`, { eval: true }).on('error', () => {})";
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eventsHaveLabels(boolean isReal) {
    Traced traced =
        Traced.of(
            starting("console.log('hi'); worker_threads.parentPort.postMessage(1); throw 0"),
            new Recorder(Limits.DEFAULT),
            isReal ? RealWorld.create() : new VirtualWorld());
    assertThat(traced.ran().stream().map(Callback::label))
        .containsSubsequence(
            "online: worker 1",
            "stdout: worker 1",
            "message: worker 1",
            "error: worker 1",
            "exit: worker 1");
    assertThat(traced.output()).isEqualTo("hi\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void workersOwnCallbacksAreShown(boolean isReal) throws Exception {
    Trace trace =
        Traced.of(
                starting("\nsetTimeout(function ring() { process.exitCode = 3; }, 5)"),
                new Recorder(Limits.DEFAULT),
                isReal ? RealWorld.create() : new VirtualWorld())
            .trace();
    Trace worker = trace.loops().get(0).trace();
    StringWriter table = new StringWriter();
    Table.write(trace, table, false);

    RingTest.assertWhole(worker);
    assertThat(table.toString())
        .containsSubsequence(
            "exit: worker 1", "\nworker 1\n", "setTimeout 5 ms -> ring  (line 2)", "Exit code 3");
    assertThat(worker.exit().time()).isBetween(5_000_000L, trace.exit().time());
    assertThat(new String(JsonLines.toBytes(trace), UTF_8))
        .contains("{\"type\":\"loop\",\"loop\":1,\"is\":\"begin\"");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void workerSpendsItsParentsCallbacks(boolean isReal) {
    Traced traced =
        Traced.of(
            starting("(function again() { setImmediate(again); })()"),
            new Recorder(new Limits(500, 10_000, 1, 60)),
            isReal ? RealWorld.create() : new VirtualWorld());
    assertThat(traced.all(Event.Stopped.class).get(0).limit()).isEqualTo("callbacks");
  }
}
