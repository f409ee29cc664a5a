package dev.gyre.os;

import java.nio.ByteBuffer;

/**
 * How a child ended.
 *
 * @param signal the one that ended it, or 0 if it exited with {@code code}
 */
public record Ending(int code, int signal) {
  private static final int BY_PID = 1;
  private static final int HAS_ENDED = 4;
  private static final int LEAVE_A_ZOMBIE = 0x1000000;
  private static final int SIGINFO_SIZE = 128;
  private static final int EXITED = 1;

  /** Waits for a child to end. Its id stays taken, and so safe to signal, until {@link #reap}. */
  public static Ending await(int pid) throws SystemException {
    return waitFor(pid, HAS_ENDED | LEAVE_A_ZOMBIE);
  }

  public static void reap(int pid) throws SystemException {
    waitFor(pid, HAS_ENDED);
  }

  private static Ending waitFor(int pid, int options) throws SystemException {
    ByteBuffer details = Libc.struct(SIGINFO_SIZE);
    Libc.call(() -> ChildLibc.waitid(BY_PID, pid, Libc.bytesOf(details), options));
    int status = details.getInt(24);
    return details.getInt(8) == EXITED ? new Ending(status, 0) : new Ending(0, status);
  }
}
