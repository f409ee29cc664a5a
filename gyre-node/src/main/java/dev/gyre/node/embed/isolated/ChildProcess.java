package dev.gyre.node.embed.isolated;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.budget.Threads;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A child JVM as a process: its start, its kill, and what it said before it died. */
final class ChildProcess {
  /** These would give the child the host's agents, debugger's port and heap. */
  private static final List<String> HOSTS_OPTIONS =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "CLASSPATH");

  private static final Duration GRACE = Duration.ofSeconds(1);
  private static final int LAST_WORDS = 2000;

  private final Process process;
  private final CompletableFuture<String> lastWords;
  private volatile boolean wasDismissed;

  ChildProcess(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().keySet().removeAll(HOSTS_OPTIONS);
    try {
      process = builder.start();
    } catch (IOException refused) {
      throw new IllegalStateException(
          "A child JVM could not start. " + refused.getMessage(), refused);
    }
    lastWords = Threads.apart(this::readErrors);
  }

  Pipe pipe(long longestFrame) {
    return new Pipe(
        process.getInputStream(), process.getOutputStream(), Pipe.NEVER_BLOCKS, longestFrame);
  }

  /** Only the JVM writes there. A script's output comes as messages. */
  private String readErrors() throws IOException {
    StringBuilder tail = new StringBuilder();
    try (Reader errors = new InputStreamReader(process.getErrorStream(), UTF_8)) {
      char[] chunk = new char[LAST_WORDS];
      for (int count = errors.read(chunk); count >= 0; count = errors.read(chunk)) {
        tail.append(chunk, 0, count).delete(0, Math.max(0, tail.length() - LAST_WORDS));
      }
    }
    return tail.toString().strip();
  }

  /** Kills it soon, unless it obeys the message to stop. */
  void dismiss() {
    wasDismissed = true;
    var timer = Threads.after(GRACE, this::kill);
    var unused = lastWords.handle((words, failure) -> timer.cancel(false));
  }

  boolean wasDismissed() {
    return wasDismissed;
  }

  private void kill() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  /** Waits a moment for it to end, kills it if it has not, and returns its exit code. */
  int end() {
    var timer = Threads.after(GRACE, this::kill);
    int code = process.onExit().join().exitValue();
    timer.cancel(false);
    words();
    // This closes the pipes.
    process.destroy();
    return code;
  }

  private String words() {
    return lastWords
        .exceptionally(unread -> "")
        .completeOnTimeout("", GRACE.toNanos(), TimeUnit.NANOSECONDS)
        .join();
  }

  String explain(int code) {
    String words = words();
    return words.contains("OutOfMemoryError")
        ? "its JVM needed far more memory than the host's heapLimit allows"
        : "its JVM ended with code " + code + (words.isEmpty() ? "" : ", after it wrote: " + words);
  }
}
