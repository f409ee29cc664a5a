package dev.gyre.node.fs;

import dev.gyre.loop.world.Footprint;
import dev.gyre.node.machine.disk.Disk;
import dev.gyre.node.machine.disk.Location;
import dev.gyre.os.FileStatus;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;

/**
 * The changes that were handed to the pool and are not made yet. As in Node, a program that ends
 * meanwhile never hears of them, but they are made.
 */
final class Leftovers {
  private final Set<Job> jobs = new LinkedHashSet<>();
  private final Disk disk;
  private final boolean waitsForPipes;

  /** Only a program that has the process to itself may hold it up by a pipe that nobody reads. */
  Leftovers(Disk disk, boolean waitsForPipes) {
    this.disk = disk;
    this.waitsForPipes = waitsForPipes;
  }

  /** Returns the work to give the pool for a call. */
  Callable<Optional<Object>> track(Call<?> call, Callable<Optional<Object>> work) {
    if (call.kind().footprint().access() == Footprint.Access.READS
        || call.kind().name().equals("read")
        || !(call.kind().brief() || waitsForPipes)) {
      return work;
    }
    Job job = new Job(call, work);
    synchronized (jobs) {
      jobs.add(job);
    }
    return job;
  }

  /** Waits for those that are under way, and makes the others. */
  void finish() {
    List<Job> left;
    synchronized (jobs) {
      left = List.copyOf(jobs);
    }
    for (Job job : left) {
      try {
        if (!job.opensSpecialFile()) {
          job.call();
        }
      } catch (Exception ignored) {
        // Nobody is left to tell.
      }
    }
  }

  private final class Job implements Callable<Optional<Object>> {
    private final Call<?> call;
    private final Callable<Optional<Object>> work;
    private boolean isMade;

    Job(Call<?> call, Callable<Optional<Object>> work) {
      this.work = work;
      this.call = call;
    }

    @Override
    public synchronized Optional<Object> call() throws Exception {
      try {
        return isMade ? Optional.empty() : work.call();
      } finally {
        isMade = true;
        synchronized (jobs) {
          jobs.remove(this);
        }
      }
    }

    /** Opening a named pipe waits for its other end, which may never come. */
    boolean opensSpecialFile() {
      return List.of("open", "copyfile").contains(call.kind().name())
          && call.locations().anyMatch(this::isSpecial);
    }

    private boolean isSpecial(Location at) {
      try {
        int type = disk.stat(at, true).type();
        return type != FileStatus.REGULAR && type != FileStatus.DIRECTORY;
      } catch (IOException absent) {
        return false;
      }
    }
  }
}
