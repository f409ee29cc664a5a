package dev.gyre.os;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;

/** As {@link Libc}, for the functions that only a program among other processes has to link. */
final class ChildLibc {
  static {
    Native.register(ChildLibc.class, NativeLibrary.getProcess());
  }

  private ChildLibc() {}

  /** For the functions that return an error number, or 0. */
  static void check(int errno) throws SystemException {
    if (errno != 0) {
      throw Errno.numbered(errno).failure();
    }
  }

  static native int posix_spawn(
      int[] pid, byte[] path, long actions, long attributes, long arguments, long environment);

  static native int posix_spawn_file_actions_init(long actions);

  static native int posix_spawn_file_actions_destroy(long actions);

  static native int posix_spawn_file_actions_adddup2(long actions, int from, int to);

  static native int posix_spawn_file_actions_addclose(long actions, int fd);

  static native int posix_spawn_file_actions_addopen(
      long actions, int fd, byte[] path, int flags, int mode);

  static native int posix_spawn_file_actions_addchdir_np(long actions, byte[] path);

  static native int posix_spawnattr_init(long attributes);

  static native int posix_spawnattr_setflags(long attributes, short flags);

  static native int posix_spawnattr_setsigdefault(long attributes, byte[] signals);

  static native int posix_spawnattr_setsigmask(long attributes, byte[] signals);

  static native int execve(byte[] path, long arguments, long environment);

  static native int sigprocmask(int how, byte[] signals, byte[] previous);

  static native String gnu_get_libc_version();

  static native int waitid(int kind, int id, byte[] details, int options);

  static native int prctl(int option, long value, long third, long fourth, long fifth);

  static native int fcntl(int fd, int command, long value);

  static native int socketpair(int family, int type, int protocol, int[] ends);

  static native int listen(int fd, int backlog);

  static native int accept4(int fd, long address, long size, int flags);

  static native int getsockname(int fd, byte[] address, int[] size);

  static native int getpeername(int fd, byte[] address, int[] size);

  static native int setsockopt(int fd, int level, int option, int[] value, int size);

  static native long sendmsg(int fd, long message, int flags);

  static native long recvmsg(int fd, long message, int flags);
}
