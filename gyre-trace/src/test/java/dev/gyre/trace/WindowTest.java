package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.embed.Gyre;
import dev.gyre.node.embed.JavaFunction;
import dev.gyre.node.embed.JsRuntime;
import dev.gyre.node.embed.RuntimeBuilder;
import dev.gyre.trace.record.Recorder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowTest {
  private static JavaFunction calling(Runnable action) {
    return arguments -> {
      action.run();
      return null;
    };
  }

  @Test
  void onlyThePartThatIsAskedForIsKeptAndLimited(@TempDir Path folder) throws Exception {
    Files.writeString(
        folder.resolve("app.js"),
        """
        const churn = async () => { for (let i = 0; i < 99; i++) await 0; console.log('outside'); };
        exports.run = async () => {
          await churn();
          const earlier = new Promise((resolve) => setTimeout(resolve, 5));
          from();
          console.log('first');
          await earlier;
          console.log('second');
          upTo();
          await churn();
        };
        """);
    Recorder recorder = new Recorder(new Limits(20, 10_000, 1, 60)).windowed();
    RuntimeBuilder builder =
        Gyre.builder()
            .modules(folder)
            .virtualTime()
            .function("from", calling(recorder::from))
            .function("upTo", calling(recorder::upTo));
    JsRuntime js = recorder.attachTo(builder).start();
    js.module("./app.js").call("run", Object.class).join();
    js.close();
    Traced traced = new Traced(recorder.finish(js.exitCode().toCompletableFuture().join()));

    RingTest.assertWhole(traced.trace());
    assertThat(traced.output()).isEqualTo("first\nsecond\n");
    assertThat(traced.labels()).containsExactly("await @3", "setTimeout 5 ms @4", "await @7");
    assertThat(traced.stacksAtOutput()).allMatch(stack -> stack.matches(".*:[68]"));
  }
}
