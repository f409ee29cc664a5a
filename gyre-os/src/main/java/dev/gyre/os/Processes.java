package dev.gyre.os;

import com.sun.jna.LastErrorException;
import java.nio.ByteBuffer;

/** What the kernel keeps about processes. */
public final class Processes {
  private static final int OF_A_PROCESS = 0;
  private static final int BY_PID = 1;
  private static final int HAS_ENDED = 4;
  private static final int LEAVE_A_ZOMBIE = 0x1000000;
  private static final int SIGINFO_SIZE = 128;
  private static final int EXITED = 1;

  private Processes() {}

  /** Returns the 18 numbers of the {@code struct rusage} of this process or thread, in order. */
  public static long[] usage(boolean ofThread) {
    long[] usage = new long[18];
    Libc.getrusage(ofThread ? 1 : 0, usage);
    return usage;
  }

  public static String libcVersion() {
    return ChildLibc.gnu_get_libc_version();
  }

  public static int priority(int pid) throws SystemException {
    try {
      return Libc.getpriority(OF_A_PROCESS, pid);
    } catch (LastErrorException failure) {
      throw Errno.numbered(failure.getErrorCode()).failure();
    }
  }

  /** On Linux this concerns one thread: that of the number, or for 0 the caller's. */
  public static void setPriority(int pid, int priority) throws SystemException {
    Libc.call(() -> Libc.setpriority(OF_A_PROCESS, pid, priority));
  }

  /**
   * Waits for a child to end, and returns its exit code or the negated signal. Its id stays taken,
   * and so safe to signal, until {@link #reap}.
   */
  public static int await(int pid) throws SystemException {
    return waitFor(pid, HAS_ENDED | LEAVE_A_ZOMBIE);
  }

  public static void reap(int pid) throws SystemException {
    waitFor(pid, HAS_ENDED);
  }

  private static int waitFor(int pid, int options) throws SystemException {
    ByteBuffer details = Libc.struct(SIGINFO_SIZE);
    Libc.call(() -> ChildLibc.waitid(BY_PID, pid, Libc.bytesOf(details), options));
    int status = details.getInt(24);
    return details.getInt(8) == EXITED ? status : -status;
  }

  /** Sends a signal, or with 0 only asks whether one could be sent. */
  public static void kill(int pid, int signal) throws SystemException {
    if (Linux.IS_HERE) {
      Libc.call(() -> Libc.kill(pid, signal));
      return;
    }
    // The JDK knows two signals, on any system.
    ProcessHandle process = ProcessHandle.of(pid).orElseThrow(Errno.ESRCH::failure);
    boolean isSent =
        switch (signal) {
          case 0 -> true;
          case Signals.TERM -> process.destroy();
          case Signals.KILL -> process.destroyForcibly();
          default -> throw Errno.ENOSYS.failure();
        };
    if (!isSent) {
      throw Errno.EPERM.failure();
    }
  }
}
