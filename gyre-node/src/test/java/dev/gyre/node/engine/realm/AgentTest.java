package dev.gyre.node.engine.realm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.node.engine.JsEngine;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentTest {
  @AutoClose private static final JsEngine ENGINE = JsEngine.forOneRun();

  /** A script on a thread of its own. It has {@code words}, {@code ready()} and {@code end(x)}. */
  private static final class Started {
    final CompletableFuture<Agent> ready = new CompletableFuture<>();
    final CompletableFuture<SharedMemory> memory = new CompletableFuture<>();
    final CompletableFuture<String> result;

    Started(String script) {
      this(script, realm -> realm.call(compile(realm, "return new SharedArrayBuffer(16)"), null));
    }

    Started(String script, Function<Realm, Object> buffer) {
      result = CompletableFuture.supplyAsync(() -> run(script, buffer), r -> new Thread(r).start());
    }

    Started beside(String script) {
      return new Started(script, memory.join()::toBuffer);
    }

    private static Object compile(Realm realm, String body) {
      return realm.compileFunction(body, "script", List.of("buffer", "ready", "end"));
    }

    private String run(String script, Function<Realm, Object> buffer) {
      EventLoop loop = EventLoop.create();
      StringBuilder said = new StringBuilder();
      try (Agent agent = new Agent(ENGINE, loop, Map.of())) {
        Realm realm = agent.realm();
        Object shared = buffer.apply(realm);
        memory.complete(SharedMemory.of(shared));
        Handle alive = loop.openHandle("script");
        NativeFunction end =
            args -> {
              said.append(args.string(0));
              alive.unref();
              return null;
            };
        NativeFunction tell = args -> ready.complete(agent);
        Object main = compile(realm, "const words = new Int32Array(buffer);" + script);
        loop.run(() -> realm.call(main, null, shared, tell, end));
      }
      return said.toString();
    }
  }

  @Test
  void agentsShareMemoryAndWakeEachOther() {
    Started blocked = new Started("end(Atomics.wait(words, 0, 0) + words[1])");
    Started promised = blocked.beside("Atomics.waitAsync(words, 0, 0, 1e6).value.then(end)");
    Started waker =
        blocked.beside(
            """
            words[1] = 7;
            for (let woken = 0; woken < 2; Atomics.wait(words, 2, 0, 1))
              woken += Atomics.notify(words, 0);
            end(Atomics.notify(words, 0));
            """);

    assertThat(blocked.result.join()).isEqualTo("ok7");
    assertThat(promised.result.join()).isEqualTo("ok");
    assertThat(waker.result.join()).isEqualTo("0");
  }

  @Test
  void atomicAddsOfSeveralAgentsAllCount() {
    String add =
        """
        for (let i = 0; i < 20000; i++) Atomics.add(words, 0, 1);
        Atomics.add(words, 1, 1);
        while (Atomics.load(words, 1) < 3) Atomics.wait(words, 2, 0, 1);
        end(words[0]);
        """;
    Started first = new Started(add);

    assertThat(List.of(first, first.beside(add), first.beside(add)))
        .allSatisfy(each -> assertThat(each.result.join()).isEqualTo("60000"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "for (;;) try { for (;;); } catch {} finally { continue; }",
        "(async () => { for (;;) await null; })()",
        "for (;;) try { Atomics.wait(words, 0, 0); } catch {}"
      })
  void anotherThreadEndsAnAgent(String endless) {
    Started started = new Started("ready();" + endless);
    RuntimeException reason = new RuntimeException();
    started.ready.join().terminate(reason);

    assertThatThrownBy(started.result::join).cause().isSameAs(reason);
    started.ready.join().terminate(reason);
    assertThat(started.beside("end(Atomics.notify(words, 0))").result.join()).isEqualTo("0");
  }

  @Test
  void aWaitGoesOnAfterAnInterrupt() {
    Started started = new Started("ready(); end(Atomics.wait(words, 0, 0))");
    for (int i = 0; i < 3; i++) {
      CompletableFuture<Thread> ran = new CompletableFuture<>();
      started.ready.join().interrupt(() -> ran.complete(Thread.currentThread()));
      assertThat(ran.join()).isNotSameAs(Thread.currentThread());
    }
    started.beside("while (Atomics.notify(words, 0) === 0); end()").result.join();

    assertThat(started.result.join()).isEqualTo("ok");
  }
}
