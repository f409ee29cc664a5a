package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;

/** Ends the process when memory runs out, on whichever thread and with no more memory needed. */
final class FullHeap {
  static final int EXIT_CODE = 134;

  /** Past this share the old generation is full, and every collection is a whole one. */
  private static final double FULL = 0.9;

  private static final byte[] MESSAGE =
      "gyre: JavaScript heap out of memory. Raise the limit: GYRE_JAVA_OPTIONS=-Xmx8g\n"
          .getBytes(UTF_8);
  private static final FileOutputStream ERR = new FileOutputStream(FileDescriptor.err);

  private static volatile Runnable lastWords = () -> {};

  private FullHeap() {}

  /** Has {@code action} run first, on any thread. */
  static void beforeEnd(Runnable action) {
    lastWords = action;
  }

  /** Never returns. */
  static synchronized int end() {
    try {
      lastWords.run();
    } finally {
      try {
        ERR.write(MESSAGE);
      } catch (IOException ignored) {
        // The exit code still tells.
      } finally {
        Runtime.getRuntime().halt(EXIT_CODE);
      }
    }
    return EXIT_CODE;
  }

  /**
   * Looks at the heap after each collection, for ever. The JVM itself would go on collecting for
   * minutes before it gave up.
   */
  static void watch() {
    Thread.setDefaultUncaughtExceptionHandler(FullHeap::uncaught);
    ReferenceQueue<Object> collected = new ReferenceQueue<>();
    try {
      while (!isFull() || !isFullAfterCollecting()) {
        awaitCollection(collected);
      }
      end();
    } catch (InterruptedException ending) {
      Thread.currentThread().interrupt();
    }
  }

  private static void awaitCollection(ReferenceQueue<Object> collected)
      throws InterruptedException {
    Reference<Object> bait = new WeakReference<>(new Object(), collected);
    try {
      collected.remove();
    } finally {
      Reference.reachabilityFence(bait);
    }
  }

  private static void uncaught(Thread thread, Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      end();
    }
    Runtime.getRuntime().halt(Main.reportFault(failure));
  }

  private static boolean isFull() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.totalMemory() - runtime.freeMemory() > FULL * runtime.maxMemory();
  }

  private static boolean isFullAfterCollecting() {
    System.gc();
    return isFull();
  }
}
