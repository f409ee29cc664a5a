package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.evaluate;
import static dev.gyre.node.embed.Scripts.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkersTest {
  private static final String ASK =
      """
      const worker = new (require('worker_threads').Worker)(args[0], { eval: true });
      return (await require('events').once(worker, 'message'))[0];
      """;

  @Test
  void deniedUntilGranted() {
    try (JsRuntime js = Scripts.builder().start()) {
      assertThat(failureOf(evaluate(js, ASK, ""))).hasMessageContaining("allowWorkers");
    }
  }

  @Test
  void workerHasItsParentsRightsAndNoMore(@TempDir Path top) throws IOException {
    Path open = Files.writeString(Files.createDirectory(top.resolve("open")).resolve("a"), "yes");
    Path shut = Files.writeString(top.resolve("shut"), "no");
    String reader =
        """
        const read = (path) => { try { return fs.readFileSync(path, 'utf8'); } catch (e) { return e.code; } };
        worker_threads.parentPort.postMessage(read('%s') + ' ' + read('%s'));
        """
            .formatted(open, shut);
    try (JsRuntime js = Scripts.builder().allowWorkers().allowRead(top.resolve("open")).start()) {
      assertThat(evaluate(js, ASK, reader).join()).isEqualTo("yes ERR_ACCESS_DENIED");
    }
  }

  @Test
  void closingEndsWorkersThatNeverWould() throws InterruptedException {
    Set<Thread> before = loops();
    String nested =
        """
        new worker_threads.Worker('for (;;);', { eval: true })
          .on('online', () => { worker_threads.parentPort.postMessage('up'); for (;;); });
        """;
    Set<Thread> started;
    try (JsRuntime js = Scripts.builder().allowWorkers().start()) {
      evaluate(js, ASK, nested).join();
      started = loops();
      started.removeAll(before);
    }
    assertThat(started).hasSize(3);
    for (Thread thread : started) {
      thread.join(10_000);
    }
    assertThat(started).noneMatch(Thread::isAlive);
  }

  private static Set<Thread> loops() {
    Set<Thread> threads = new HashSet<>(Thread.getAllStackTraces().keySet());
    threads.removeIf(thread -> !thread.getName().equals("gyre-loop"));
    return threads;
  }
}
