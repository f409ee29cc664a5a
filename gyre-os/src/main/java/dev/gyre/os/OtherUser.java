package dev.gyre.os;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Starts a program under other ids, which posix_spawn cannot do. To the kernel each thread has its
 * own, and a child gets those of the thread that starts it. So a thread is spent on taking them.
 */
public final class OtherUser {
  private static final long SET_GROUPS = Linux.IS_ARM ? 159 : 116;
  private static final long SET_GID = Linux.IS_ARM ? 144 : 106;
  private static final long SET_UID = Linux.IS_ARM ? 146 : 105;
  private static final long THREAD_ID = Linux.IS_ARM ? 178 : 186;
  private static final long SIGNAL_THREAD = Linux.IS_ARM ? 130 : 200;
  private static final int GET_DUMPABLE = 3;
  private static final int SET_DUMPABLE = 4;

  private OtherUser() {}

  /** As {@link Spawn#start}. An id that is null stays as it is. */
  public static synchronized int start(Spawn spawn, @Nullable Integer uid, @Nullable Integer gid)
      throws SystemException {
    int dumpable = ChildLibc.prctl(GET_DUMPABLE, 0, 0, 0, 0);
    CompletableFuture<Long> thread = new CompletableFuture<>();
    try {
      return CompletableFuture.supplyAsync(
              () -> {
                thread.complete(Libc.syscall(THREAD_ID, 0, 0, 0));
                return becomeAndStart(spawn, uid, gid);
              },
              body -> new Thread(body, "gyre-other-user").start())
          .join();
    } catch (CompletionException failed) {
      if (failed.getCause() instanceof SystemException refused) {
        throw refused;
      }
      throw failed;
    } finally {
      // The change has the kernel shield the process from that user, which must outlast the thread.
      while (Libc.syscall(SIGNAL_THREAD, thread.join(), 0, 0) == 0) {
        LockSupport.parkNanos(50_000);
      }
      ChildLibc.prctl(SET_DUMPABLE, dumpable, 0, 0, 0);
    }
  }

  private static int becomeAndStart(Spawn spawn, @Nullable Integer uid, @Nullable Integer gid) {
    try {
      // Only root may drop its groups, and only root's matter.
      Libc.syscall(SET_GROUPS, 0, 0, 0);
      if (gid != null) {
        Libc.call(() -> Libc.syscall(SET_GID, gid, 0, 0));
      }
      if (uid != null) {
        Libc.call(() -> Libc.syscall(SET_UID, uid, 0, 0));
      }
      return spawn.start();
    } catch (SystemException failure) {
      throw new CompletionException(failure);
    }
  }
}
