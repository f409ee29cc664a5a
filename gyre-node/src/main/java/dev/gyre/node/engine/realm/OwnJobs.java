package dev.gyre.node.engine.realm;

import java.util.ArrayDeque;

/** The promise jobs of a realm that runs them after each script, and not on the loop. */
final class OwnJobs {
  private final ArrayDeque<Runnable> jobs = new ArrayDeque<>();
  private boolean isRunning;

  void add(Runnable job) {
    jobs.add(job);
  }

  /** A script that a job runs leaves the other jobs alone. One that is cut off drops them. */
  void run() {
    if (isRunning) {
      return;
    }
    isRunning = true;
    try {
      for (Runnable job = jobs.poll(); job != null; job = jobs.poll()) {
        job.run();
      }
    } finally {
      isRunning = false;
      jobs.clear();
    }
  }
}
