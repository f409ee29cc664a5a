package dev.gyre.cli.serve;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * The inside of a worker. Jobs come on standard input. Each answer on standard output is whether
 * this process is now spent, a length, and that many bytes of JSON.
 */
public final class WorkerMain {
  /** The exit code of a JVM that {@code -XX:+ExitOnOutOfMemoryError} ends. */
  static final int OUT_OF_MEMORY = 3;

  private static final int FAULT = 70;
  private static final int MILLIS_TO_END = 500;

  private record Asked(Job job, CompletableFuture<Boolean> unwanted) {}

  private final Sandbox sandbox = new Sandbox();
  private final DataOutputStream answers =
      new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

  private WorkerMain() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    System.setOut(System.err);
    Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> giveUp(fault));
    BlockingQueue<Asked> jobs = new LinkedBlockingQueue<>();
    // The answer to this one tells the server that the worker has started.
    jobs.add(new Asked(warmUpJob(), new CompletableFuture<>()));
    new Thread(() -> receive(jobs), "gyre-jobs").start();
    WorkerMain worker = new WorkerMain();
    while (true) {
      worker.answer(jobs.take());
    }
  }

  static Job warmUpJob() {
    return new Job(Job.Kind.RUN, new Job.Script(false, Resources.read("warm-up.js")), List.of());
  }

  /** The pipe closes however the server ends, and this thread sees that even during a run. */
  private static void receive(BlockingQueue<Asked> jobs) {
    DataInputStream in = new DataInputStream(System.in);
    CompletableFuture<Boolean> unwanted = new CompletableFuture<>();
    try {
      while (true) {
        Job job = Job.readFrom(in);
        if (job.kind() == Job.Kind.STOP) {
          unwanted.complete(true);
        } else {
          unwanted = new CompletableFuture<>();
          jobs.add(new Asked(job, unwanted));
        }
      }
    } catch (IOException serverIsGone) {
      Runtime.getRuntime().halt(0);
    }
  }

  private void answer(Asked asked) throws IOException, InterruptedException {
    byte[] answer = sandbox.perform(asked.job(), asked.unwanted());
    answers.writeBoolean(isStuck());
    answers.writeInt(answer.length);
    answers.write(answer);
    answers.flush();
    sandbox.tidy();
  }

  /**
   * A trace is given even of a program that is stuck in one long call. Its thread would then run on
   * beside later scripts, so the server ends this process.
   */
  private static boolean isStuck() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().equals("gyre-loop")) {
        thread.join(MILLIS_TO_END);
        if (thread.isAlive()) {
          return true;
        }
      }
    }
    return false;
  }

  /** A JVM that has met a fault is not trusted with another script. */
  private static void giveUp(Throwable fault) {
    if (fault instanceof OutOfMemoryError) {
      Runtime.getRuntime().halt(OUT_OF_MEMORY);
    }
    fault.printStackTrace(System.err);
    Runtime.getRuntime().halt(FAULT);
  }
}
