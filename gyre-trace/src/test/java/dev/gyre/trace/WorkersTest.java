package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.trace.record.Recorder;
import org.junit.jupiter.api.Test;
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

  @Test
  void workerSpendsItsParentsCallbacks() {
    Traced traced = Traced.of(starting("setInterval(() => {}, 1)"));
    assertThat(traced.all(Event.Stopped.class).get(0).limit()).isEqualTo("callbacks");
  }
}
