package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.node.embed.Gyre;
import dev.gyre.node.embed.JsPool;
import dev.gyre.node.embed.JsRuntime;
import dev.gyre.node.embed.RuntimeBuilder;
import dev.gyre.node.host.Program;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import dev.gyre.trace.Event.Change;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.output.SavedTrace;
import dev.gyre.trace.record.Ring;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RingTest {
  private static final String MODULE =
      """
      exports.work = async () => {
        setInterval(function beat() {}, 1e9);
        for (let i = 0; i < 100; i++) await new Promise(setImmediate);
        await new Promise((resolve) => setTimeout(function last() { resolve(); }, 1));
      };
      exports.spin = () => new Promise((resolve) => setImmediate(function spin() {
        started();
        while (!isDone());
        resolve();
      }));
      exports.age = async () => {
        for (let i = 0; i < 2000; i++) await new Promise(setImmediate);
      };
      exports.busy = () => new Promise((resolve) => setImmediate(function outer() {
        process.once('uncaughtException', () => {});
        clearTimeout(setTimeout(function cleared() {}, 5));
        process.nextTick(function thrower() { throw new Error('taken'); });
        for (let i = 0; i < 5000; i++) process.nextTick(function many() {});
        setImmediate(function later() {
          setInterval(function beat() {}, 1e9);
          resolve();
        });
      }));
      """;

  @TempDir Path folder;

  private RuntimeBuilder builder(Ring ring) throws IOException {
    Files.writeString(folder.resolve("app.js"), MODULE);
    return ring.attachTo(Gyre.builder().modules(folder));
  }

  /** Each callback goes through its states in order, and names no cause that is yet to come. */
  static void assertWhole(Trace trace) throws Exception {
    Map<Callback, Change> states = new HashMap<>();
    int depth = 0;
    assertThat(trace.events().get(0)).isInstanceOf(Event.PhaseBegan.class);
    for (Event event : trace.events()) {
      depth += event instanceof Event.Called ? 1 : event instanceof Event.Returned ? -1 : 0;
      if (event instanceof Event.Changed changed) {
        Callback callback = changed.callback();
        String before = String.valueOf(states.put(callback, changed.change()));
        boolean isQueued = !List.of("main", "hook").contains(callback.kind());
        assertThat(before + " " + changed.change())
            .as(callback.label())
            .matches(
                isQueued
                    ? "null WAIT|(null|WAIT) ENQUEUE|(WAIT|ENQUEUE) CANCEL|ENQUEUE BEGIN|BEGIN END"
                    : "null BEGIN|BEGIN END");
        assertThat(callback.cause() == null || states.containsKey(callback.cause())).isTrue();
      }
    }
    assertThat(states).doesNotContainValue(Change.BEGIN);
    assertThat(depth).isZero();
    SavedTrace.read(new ByteArrayInputStream(JsonLines.toBytes(trace)));
  }

  @Test
  void liveRuntimeGivesItsLastCallbacksAndGoesOn() throws Exception {
    Ring ring = new Ring(20);
    try (JsRuntime js = builder(ring).start()) {
      js.module("./app.js").call("work", Object.class).join();
      Trace trace = ring.snapshot().join();
      js.module("./app.js").call("work", Object.class).join();

      assertWhole(trace);
      assertThat(new Traced(trace).ran()).hasSize(20).extracting(Callback::name).contains("last");
      assertThat(trace.dropped()).isGreaterThan(150);
      assertThat(trace.exit().reason()).isEqualTo(Event.Ending.RUNNING);
      assertThat(SummaryTest.rows(trace, "alive"))
          .contains("1 | setInterval 1000000000 ms -> beat, scheduled at app.js:2");
      assertThat(ring.snapshot().join().dropped()).isGreaterThan(trace.dropped() + 150);
    }
  }

  @Test
  void programThatHasRunForLongIsRecordedAsTruly() throws Exception {
    Ring ring = new Ring(6000);
    Trace trace;
    try (JsRuntime js = builder(ring).start()) {
      js.module("./app.js").call("age", Object.class).join();
      js.module("./app.js").call("busy", Object.class).join();
      trace = ring.snapshot().join();
    }

    assertWhole(trace);
    List<Event.Changed> changes =
        trace.events().stream()
            .filter(Event.Changed.class::isInstance)
            .map(Event.Changed.class::cast)
            .toList();
    assertThat(changes).extracting(Event.Changed::time).isSorted();
    assertThat(changes)
        .filteredOn(each -> each.change() == Change.CANCEL)
        .extracting(each -> each.callback().name())
        .containsExactly("cleared");
    assertThat(new Traced(trace).ran())
        .filteredOn(each -> each.name().equals("many"))
        .hasSize(5000)
        .allMatch(each -> each.cause().name().equals("outer"));
    assertThat(trace.events())
        .filteredOn(Event.Failed.class::isInstance)
        .extracting(each -> ((Event.Failed) each).callback().name())
        .containsExactly("thrower");
    assertThat(SummaryTest.rows(trace, "alive"))
        .contains("1 | setInterval 1000000000 ms -> beat, scheduled at app.js:20");
  }

  @Test
  void callbackThatIsStuckIsInTheSnapshot() throws Exception {
    Ring ring = new Ring(20);
    CompletableFuture<Boolean> started = new CompletableFuture<>();
    CompletableFuture<Trace> snapshot = started.thenComposeAsync(now -> ring.snapshot());
    RuntimeBuilder builder =
        builder(ring)
            .function("started", arguments -> started.complete(true))
            .function("isDone", arguments -> snapshot.isDone());
    try (JsRuntime js = builder.start()) {
      js.module("./app.js").call("age", Object.class).join();
      js.module("./app.js").call("spin", Object.class).join();
    }

    assertWhole(snapshot.join());
    assertThat(new Traced(snapshot.join()).ran())
        .last()
        .extracting(Callback::name)
        .isEqualTo("spin");
  }

  @Test
  void poolHasALoopForEachRuntime() throws Exception {
    Ring ring = new Ring(5);
    try (JsPool pool = builder(ring).startPool(2, 1)) {
      pool.module("./app.js").call("work", Object.class).join();

      assertThat(ring.snapshot().join().loops())
          .extracting(Trace.Loop::name)
          .containsExactly("runtime 2");
    }
  }

  @Test
  void traceIsWholeWhereverTheRingIsCut() throws Exception {
    String code =
        """
        const gone = setTimeout(() => {}, 9);
        const again = setInterval(() => clearTimeout(gone), 2);
        setTimeout(() => clearInterval(again), 5);
        setTimeout(() => {}, 99).unref();
        const dropped = setImmediate(() => {});
        fs.promises.readFile('LICENSE').then(() => clearImmediate(setImmediate(Date)));
        process.nextTick(clearImmediate, dropped);
        setImmediate(() => { for (let i = 0; i < 900; i++) clearTimeout(setTimeout(Date, 1)); });
        """;
    List<Ring> rings = new ArrayList<>();
    for (int size : new int[] {1, 2, 3, 5, 8, 13, 21, 999}) {
      Ring ring = new Ring(size);
      Program program =
          Traced.program(new Program.Eval(code), Traced.ROOT, OutputStream.nullOutputStream());
      new Spec(Traced.ENGINE, Machine.real(new VirtualWorld()), program).with(ring::attach).run();
      assertWhole(ring.snapshot().join());
      rings.add(ring);
    }

    assertThat(new Traced(rings.get(7).snapshot().join()).ran())
        .extracting(Callback::kind)
        .isEqualTo(Traced.of(code).ran().stream().map(Callback::kind).toList());
  }

  @Test
  void mistakesAreNamed() {
    assertThatThrownBy(() -> new Ring(0)).hasMessageContaining("from 1 to 1,000,000");
    assertThatThrownBy(new Ring(1)::snapshot).hasMessageContaining("not attached");
  }
}
