package dev.gyre.cli.serve;

import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Keeps one warm worker for scripts, and a warm spare for when a script takes it down. */
final class Workers implements AutoCloseable {
  private static final int WARM_UP_RUNS = 8;
  private static final int MOST_IN_LINE = 4;

  private final ExecutorService warming = Executors.newSingleThreadExecutor();
  private final ScheduledExecutorService watchdog = Executors.newSingleThreadScheduledExecutor();
  private final Semaphore line = new Semaphore(MOST_IN_LINE);
  private final Lock turn = new ReentrantLock(true);
  private Worker current = start();
  private Worker spare = start();
  private boolean closed;

  Workers() throws IOException {}

  /** Returns the answer to a job. Jobs run one at a time, and an interrupt cancels one. */
  byte[] perform(Job job) throws IOException, InterruptedException {
    if (!line.tryAcquire()) {
      return Answer.problem("Other scripts are waiting to run. Try again in a few seconds.");
    }
    try {
      turn.lockInterruptibly();
      try {
        return living().perform(job);
      } finally {
        turn.unlock();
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
      for (int run = 0; run < WARM_UP_RUNS && worker.isAlive(); run++) {
        worker.perform(WorkerMain.warmUpJob());
      }
    } catch (IOException | InterruptedException | RejectedExecutionException ended) {
      // It was closed. Any other reason, the next job hears too.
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
