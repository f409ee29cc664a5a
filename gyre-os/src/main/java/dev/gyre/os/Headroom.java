package dev.gyre.os;

/**
 * Keeps the last few descriptors of the process from programs. The JVM opens files of its own at
 * any time, for a time zone or a library, and a class that fails for want of one stays broken.
 * Linux gives out the lowest free number, so it is enough to refuse the highest.
 */
public final class Headroom {
  private static final int KEPT = 16;
  private static final int OPEN_FILES = 7;
  private static final long FIRST_KEPT = Linux.IS_HERE ? limit() - KEPT : 0;

  private Headroom() {}

  private static long limit() {
    long[] limits = new long[2];
    Libc.getrlimit(OPEN_FILES, limits);
    return limits[0];
  }

  static boolean isKept(int fd) {
    return fd >= FIRST_KEPT;
  }

  /** Throws {@code EMFILE} unless a program may have another descriptor. Any system may call it. */
  public static void check() throws SystemException {
    if (Linux.IS_HERE) {
      int next = (int) Libc.call(() -> Libc.eventfd(0, 0));
      Libc.close(next);
      if (isKept(next)) {
        throw Errno.EMFILE.failure();
      }
    }
  }
}
