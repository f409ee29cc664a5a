package dev.gyre.node.embed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StreamsTest {
  record Progress(int produced, boolean closed) {}

  @AutoClose private final JsRuntime js = Scripts.builder().virtualTime().start();
  private final JsModule calls = js.module("./calls.js");

  private Progress settledProgress() {
    calls.call("later", Object.class, 1000, 0).join();
    return calls.call("progress", Progress.class).join();
  }

  @Test
  void givesEveryItemInOrder() throws InterruptedException {
    Reader reader = Reader.of(calls.stream("numbers", Long.class, 5000), Long.MAX_VALUE);

    for (long i = 0; i < 5000; i++) {
      assertThat(reader.signals.take()).isEqualTo(i);
    }
    assertThat(reader.signals.take()).isEqualTo("complete");
  }

  @Test
  void readsOnlyWhatIsAskedForAndDestroysTheSourceOnCancel() throws InterruptedException {
    Reader reader = Reader.of(calls.stream("numbers", Integer.class, 1000), 2);
    reader.signals.take();
    reader.signals.take();

    assertThat(settledProgress().produced()).isLessThan(5);
    reader.subscription.join().cancel();
    assertThat(settledProgress().closed()).isTrue();
    assertThat(reader.signals).isEmpty();
  }

  @Test
  void failuresEndTheStream() throws InterruptedException {
    Reader broken = Reader.of(calls.stream("broken", String.class), 5);

    assertThat(broken.signals.take()).isEqualTo("first");
    assertThat((Throwable) broken.signals.take()).hasMessage("Error: midway");
    assertThat((Throwable) Reader.of(calls.stream("echo", String.class, 1), 1).signals.take())
        .hasMessageContaining("Readable");
    assertThat((Throwable) Reader.of(calls.stream("broken", Integer.class), 1).signals.take())
        .hasMessageContaining("Expected java.lang.Integer");
    assertThat(Reader.of(calls.stream("broken", String.class), 0).signals.take())
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void streamKeepsItsPlaceInAPoolUntilItEnds() throws InterruptedException {
    try (JsPool pool = Scripts.builder().startPool(1, 2)) {
      JsModule pooled = pool.module("./calls.js");
      Reader reader = Reader.of(pooled.stream("numbers", Integer.class, 9), 1);
      reader.signals.take();
      CompletableFuture<Progress> next = pooled.call("progress", Progress.class);

      Reader.of(pooled.stream("numbers", Integer.class, 9), 1).subscription.join().cancel();
      assertThat(pool.queued()).isOne();
      reader.subscription.join().cancel();
      assertThat(next.join().produced()).isLessThan(9);
    }
  }
}
