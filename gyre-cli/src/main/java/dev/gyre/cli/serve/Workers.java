package dev.gyre.cli.serve;

import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;

/** Keeps one warm worker for scripts, and a warm spare for when a script takes it down. */
final class Workers implements AutoCloseable {
  private static final int WARM_UP_RUNS = 8;
  private static final int MOST_IN_LINE = 4;

  private final ExecutorService warming = Executors.newSingleThreadExecutor();
  private final ScheduledExecutorService watchdog = Executors.newSingleThreadScheduledExecutor();
  private final Semaphore line = new Semaphore(MOST_IN_LINE);
  private final Object turn = new Object();
  private Worker current = start();
  private Worker spare = start();
  private boolean closed;

  Workers() throws IOException {}

  /** Returns the result of a job. Jobs run one at a time. */
  byte[] perform(Job job) throws Refusal, IOException {
    if (!line.tryAcquire()) {
      throw new Refusal(429, "Other scripts are waiting to run. Try again in a few seconds.");
    }
    try {
      synchronized (turn) {
        return living().perform(job);
      }
    } finally {
      line.release();
      // A new spare has the time until the next job to warm up.
      living();
    }
  }

  private synchronized Worker living() throws IOException {
    for (int tries = 0; tries < 2 && !closed && !current.isAlive(); tries++) {
      Worker fresh = start();
      current = spare;
      spare = fresh;
    }
    return current;
  }

  private Worker start() throws IOException {
    Worker worker = new Worker(watchdog);
    warming.execute(() -> warmUp(worker));
    return worker;
  }

  private static void warmUp(Worker worker) {
    try {
      for (int run = 0; run < WARM_UP_RUNS; run++) {
        worker.perform(WorkerMain.warmUpJob());
      }
    } catch (Refusal | RejectedExecutionException ended) {
      // It was closed or a script took it down. Any other reason, the next job hears too.
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    warming.shutdownNow();
    current.close();
    spare.close();
    watchdog.shutdown();
  }
}
