package dev.gyre.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A loop in virtual time, and a log of what ran on it. */
public abstract class LoopTest {
  protected final EventLoop loop = EventLoop.virtual();
  protected final List<String> log = new ArrayList<>();

  protected Runnable log(String label) {
    return () -> log.add(label);
  }

  protected static Duration ms(long millis) {
    return Duration.ofMillis(millis);
  }

  protected void busyWait(long millis) {
    Duration end = loop.now().plusMillis(millis);
    while (loop.now().compareTo(end) < 0) {
      Thread.onSpinWait();
    }
  }

  protected void assertRuns(String... labels) {
    loop.run();
    assertThat(log).containsExactly(labels);
  }
}
