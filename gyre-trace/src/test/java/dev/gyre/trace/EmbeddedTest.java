package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.node.embed.Gyre;
import dev.gyre.node.embed.JsModule;
import dev.gyre.node.embed.JsRuntime;
import dev.gyre.node.embed.StoppedException;
import dev.gyre.trace.Event.Ending;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.output.SavedTrace;
import dev.gyre.trace.record.Recorder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Traces of a runtime that a Java host starts and calls. */
class EmbeddedTest {
  private static final String MODULE =
      """
      exports.wait = () => new Promise((resolve) =>
        setTimeout(function ring() { console.log('rang'); resolve(); }, 60000));
      exports.exit = () => process.exit(3);
      exports.spin = () => { while (true) {} };
      """;

  private final Recorder recorder = new Recorder(new Limits(500, 10_000, 1, 60));
  @AutoClose private JsRuntime js;
  private JsModule module;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("app.js"), MODULE);
    js = recorder.attachTo(Gyre.builder().modules(folder).virtualTime()).start();
    module = js.module("./app.js");
  }

  private Traced finish() {
    return new Traced(recorder.finish(js.exitCode().toCompletableFuture().join()));
  }

  private Event.Exit exitAfter(String export) {
    assertThatThrownBy(module.call(export, Object.class)::join)
        .hasCauseInstanceOf(StoppedException.class);
    return finish().trace().exit();
  }

  @Test
  void recordsCallbacksAndOutputUntilTheHostCloses() throws Exception {
    module.call("wait", Object.class).join();
    js.close();
    Traced traced = finish();

    assertThat(traced.trace().entry()).isEqualTo("[embedded]");
    assertThat(traced.trace().sources()).extracting(Trace.Source::name).containsExactly("app.js");
    assertThat(traced.output()).isEqualTo("rang\n");
    assertThat(traced.stacksAtOutput()).containsExactly("ring:2");
    assertThat(traced.trace().exit().message()).startsWith("The Java host stopped the program");
    assertThat(traced.trace().exit().by()).isEqualTo(Event.Cause.HOST);
    byte[] saved = JsonLines.toBytes(traced.trace());
    assertThat(SavedTrace.read(new ByteArrayInputStream(saved))).isEqualTo(saved);
  }

  @Test
  void scriptThatExitsIsNamedAsTheCause() {
    assertThat(exitAfter("exit"))
        .extracting(Event.Exit::code, Event.Exit::message)
        .containsExactly(3, "The program called process.exit.");
  }

  @Test
  void limitStopsTheRuntime() {
    assertThat(exitAfter("spin").reason()).isEqualTo(Ending.LIMIT);
  }
}
