package dev.gyre.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * The inside of a worker. Jobs come on standard input. Each answer on standard output is a boolean
 * for success, a length, and that many bytes of result or of reason.
 */
public final class WorkerMain {
  /** The exit code of a JVM that {@code -XX:+ExitOnOutOfMemoryError} ends. */
  static final int OUT_OF_MEMORY = 3;

  private static final int FAULT = 70;

  private final Sandbox sandbox = new Sandbox();
  private final DataOutputStream answers =
      new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

  private WorkerMain() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    System.setOut(System.err);
    Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> giveUp(fault));
    BlockingQueue<Job> jobs = new LinkedBlockingQueue<>();
    // The answer to this one tells the server that the worker has started.
    jobs.add(warmUpJob());
    new Thread(() -> receive(jobs), "gyre-jobs").start();
    WorkerMain worker = new WorkerMain();
    while (true) {
      worker.answer(jobs.take());
    }
  }

  static Job warmUpJob() {
    return new Job(Job.Kind.RUN, Resources.read("warm-up.js"), List.of());
  }

  /** The pipe closes however the server ends, and this thread sees that even during a run. */
  private static void receive(BlockingQueue<Job> jobs) {
    DataInputStream in = new DataInputStream(System.in);
    try {
      while (true) {
        jobs.add(Job.readFrom(in));
      }
    } catch (IOException serverIsGone) {
      Runtime.getRuntime().halt(0);
    }
  }

  private void answer(Job job) throws IOException, InterruptedException {
    try {
      byte[] result = sandbox.perform(job);
      awaitLoops();
      send(true, result);
    } catch (Refusal refusal) {
      send(false, refusal.reason.getBytes(UTF_8));
    }
    sandbox.tidy();
  }

  /**
   * A trace is given even of a program that is stuck in one long call. Its thread would then run on
   * beside later scripts, so there is no answer until it ends or the server kills this process.
   */
  private static void awaitLoops() throws InterruptedException {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().equals("gyre-loop")) {
        thread.join();
      }
    }
  }

  private void send(boolean succeeded, byte[] bytes) throws IOException {
    answers.writeBoolean(succeeded);
    answers.writeInt(bytes.length);
    answers.write(bytes);
    answers.flush();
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
