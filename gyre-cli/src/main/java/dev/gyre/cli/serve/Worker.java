package dev.gyre.cli.serve;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JVM that runs scripts, as the server sees it. {@link WorkerMain} is its inside. */
final class Worker implements AutoCloseable {
  private static final Duration TIME_TO_START = Duration.ofMinutes(1);

  /** A worker that stops by itself stays warm. */
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(1);

  /** Sizes of memory, which are the worker's own, and tools that are attached to the server. */
  private static final Pattern NOT_INHERITED =
      Pattern.compile("-Xm[nsx]|-XX:.*(HeapSize|NewSize|HeapDump)|-agent|-javaagent|-Dcom\\.sun");

  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");

  private final ScheduledExecutorService watchdog;
  private final Process process;
  private final DataOutputStream jobs;
  private final DataInputStream answers;

  /** Fair, so that a user's job goes ahead of the next round of warming up. */
  private final Lock turn = new ReentrantLock(true);

  private boolean started;
  private volatile boolean closed;
  private volatile @Nullable String killedFor;

  Worker(ScheduledExecutorService watchdog) throws IOException {
    this.watchdog = watchdog;
    ProcessBuilder builder = new ProcessBuilder(command());
    builder.redirectError(
        System.getenv("GYRE_DEBUG") == null ? Redirect.DISCARD : Redirect.INHERIT);
    builder.environment().clear();
    // Without it the JVM finds no jar whose path has an accent. Scripts do not see it.
    builder.environment().put("LC_ALL", "C.UTF-8");
    process = builder.start();
    jobs = new DataOutputStream(process.getOutputStream());
    answers = new DataInputStream(process.getInputStream());
  }

  /** Repeats this JVM's command line, so that the worker has its JIT and its start-up cache. */
  private static List<String> command() {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> !NOT_INHERITED.matcher(option).lookingAt())
        .forEach(command::add);
    command.addAll(
        List.of(
            "-Xms128m",
            "-Xmx" + Caps.HEAP_MEGABYTES + "m",
            "-XX:MaxDirectMemorySize=128m",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+DisplayVMOutputToStderr",
            // A script would see these. With an empty hosts file, no name is ever looked up.
            "-XX:ActiveProcessorCount=2",
            "-Djdk.net.hosts.file=/dev/null",
            "-Duser.timezone=UTC",
            "-Duser.language=en",
            "-Duser.country=US",
            "-cp",
            System.getProperty("java.class.path"),
            WorkerMain.class.getName()));
    return command;
  }

  /** Returns the answer to a job. Jobs take turns, and an interrupt of its thread cancels one. */
  byte[] perform(Job job) throws IOException, InterruptedException {
    turn.lockInterruptibly();
    try {
      if (!started) {
        started = true;
        awaitAnswer(new Watch(TIME_TO_START, null));
      }
      send(job);
      return awaitAnswer(new Watch(job.deadline(), Thread.currentThread()));
    } catch (IOException ended) {
      return Answer.problem(whyItEnded());
    } finally {
      // What one script has left resident must not take the next one over the limit.
      if (residentMegabytes() > Caps.RESIDENT_MEGABYTES * 3 / 4) {
        close();
      }
      turn.unlock();
    }
  }

  private synchronized void send(Job job) throws IOException {
    job.writeTo(jobs);
  }

  private byte[] awaitAnswer(Watch watch) throws IOException {
    ScheduledFuture<?> looks = watchdog.scheduleWithFixedDelay(watch, 50, 50, MILLISECONDS);
    try {
      return readAnswer();
    } finally {
      looks.cancel(false);
      watch.end();
    }
  }

  /** Looks at one job now and then. */
  private final class Watch implements Runnable {
    private final long since = System.nanoTime();
    private final Duration deadline;
    private final @Nullable Thread asker;
    private @Nullable Long toldToStop;
    private boolean isOver;

    Watch(Duration deadline, @Nullable Thread asker) {
      this.deadline = deadline;
      this.asker = asker;
    }

    /** A look that comes late must not stop the next job. */
    synchronized void end() {
      isOver = true;
    }

    @Override
    public synchronized void run() {
      long now = System.nanoTime();
      if (isOver) {
        return;
      } else if (now - since > deadline.toNanos()) {
        kill(
            "Stopped after "
                + deadline.toSeconds()
                + " seconds. One long operation, such as a regular expression, may be the cause.");
      } else if (residentMegabytes() > Caps.RESIDENT_MEGABYTES) {
        kill(outOfMemory(Caps.RESIDENT_MEGABYTES));
      } else if (toldToStop != null && now - toldToStop > TIME_TO_STOP.toNanos()) {
        close();
      } else if (toldToStop == null && asker != null && asker.isInterrupted()) {
        toldToStop = now;
        tellToStop();
      }
    }
  }

  private void tellToStop() {
    try {
      send(Job.STOP);
    } catch (IOException ended) {
      close();
    }
  }

  private void kill(String reason) {
    killedFor = reason;
    close();
  }

  /** Counts what no heap limit does, such as zlib's memory. Only Linux tells; elsewhere it is 0. */
  private long residentMegabytes() {
    try {
      Matcher size =
          RESIDENT.matcher(Files.readString(Path.of("/proc/" + process.pid(), "status")));
      return size.find() ? Long.parseLong(size.group(1)) / 1024 : 0;
    } catch (IOException untold) {
      return 0;
    }
  }

  private byte[] readAnswer() throws IOException {
    boolean isSpent = answers.readBoolean();
    int length = answers.readInt();
    if (length < 0 || length > Caps.ANSWER_BYTES) {
      close();
      throw new IOException("The worker's answer is damaged.");
    }
    byte[] bytes = new byte[length];
    answers.readFully(bytes);
    if (isSpent) {
      close();
    }
    return bytes;
  }

  private static String outOfMemory(int megabytes) {
    return "Stopped at the limit of " + megabytes + " MB of memory.";
  }

  private String whyItEnded() {
    int code = process.onExit().join().exitValue();
    String reason = code == WorkerMain.OUT_OF_MEMORY ? outOfMemory(Caps.HEAP_MEGABYTES) : killedFor;
    return reason != null
        ? reason
        : "The process that ran the script ended with code %d. To see why, serve with GYRE_DEBUG=1."
            .formatted(code);
  }

  boolean isAlive() {
    return !closed && process.isAlive();
  }

  @Override
  public void close() {
    closed = true;
    process.destroyForcibly();
  }
}
