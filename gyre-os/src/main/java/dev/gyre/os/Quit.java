package dev.gyre.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.jna.Callback;
import com.sun.jna.CallbackReference;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/**
 * Hears SIGQUIT, which the JVM keeps for its thread dump and refuses a Java handler. It also blocks
 * that signal in every thread that runs Java. So the kernel picks the process's first thread, which
 * only waits for the JVM to end, and is therefore safe to call Java from.
 */
final class Quit {
  /** JNA calls only a method that it can reach. */
  public interface Handler extends Callback {
    void handle(int signal, Pointer details, Pointer interrupted);
  }

  private static final int FLAGS_AT = 136;
  private static final int WITH_CONTEXT_AND_RESTARTS = 0x4 | 0x10000000;
  private static final int MASK_AT = Linux.IS_ARM ? 40 : 296;
  private static final long BIT = 1L << (Signals.QUIT - 1);
  private static final long TGKILL = Linux.IS_ARM ? 131 : 234;

  /** A real-time signal that neither the C library nor the JVM uses. */
  private static final int NUDGE = 51;

  private static volatile Runnable action = () -> {};

  /** It is never collected, since a signal may be on its way at any time. */
  private static final Handler HANDLER =
      (signal, details, interrupted) -> {
        if (signal == NUDGE) {
          interrupted.setLong(MASK_AT, interrupted.getLong(MASK_AT) & ~BIT);
        } else {
          action.run();
        }
      };

  private Quit() {}

  static void handle(Runnable newAction) {
    action = newAction;
    if (isBlockedInFirstThread()) {
      unblockInFirstThread();
    }
    install(Signals.QUIT);
  }

  private static void install(int signal) {
    long address = Pointer.nativeValue(CallbackReference.getFunctionPointer(HANDLER));
    Libc.sigaction(
        signal,
        Libc.bytesOf(
            Libc.struct(Signals.ACTION_SIZE)
                .putLong(0, address)
                .putInt(FLAGS_AT, WITH_CONTEXT_AND_RESTARTS)),
        null);
  }

  /**
   * A process that a JVM started inherits SIGQUIT blocked. Only a thread itself can change its
   * mask, so the first is sent another signal, whose handler edits the mask that it returns to.
   */
  private static void unblockInFirstThread() {
    long pid = ProcessHandle.current().pid();
    install(NUDGE);
    Libc.syscall(TGKILL, pid, pid, NUDGE);
    for (int millis = 0; millis < 1000 && isBlockedInFirstThread(); millis++) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  private static boolean isBlockedInFirstThread() {
    try {
      String status = Files.readString(Path.of("/proc/self/status"), ISO_8859_1);
      int at = status.indexOf("SigBlk:\t") + "SigBlk:\t".length();
      return (Long.parseUnsignedLong(status, at, at + 16, 16) & BIT) != 0;
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
