package dev.gyre.os;

import com.sun.jna.LastErrorException;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The C library's functions, under their own names. A long stands for a pointer to native memory,
 * and an array for a string or a small structure, which is copied there and back. Where only errno
 * tells of a failure, a function throws.
 */
final class Libc {
  static {
    Native.register(Libc.class, NativeLibrary.getProcess());
  }

  private Libc() {}

  /** Makes a call that gives a negative number on failure, again if a signal cuts it short. */
  static long call(LongSupplier function) throws SystemException {
    while (true) {
      long result = function.getAsLong();
      if (result >= 0) {
        return result;
      }
      Errno errno = errno();
      if (errno != Errno.EINTR) {
        throw errno.failure();
      }
    }
  }

  static Errno errno() {
    return Errno.numbered(Native.getLastError());
  }

  /** Returns room for a structure. */
  static ByteBuffer struct(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  @SuppressWarnings("ByteBufferBackingArray") // A structure has an array to itself.
  static byte[] bytesOf(ByteBuffer struct) {
    return struct.array();
  }

  /** Returns the name that a C string holds. */
  static String nameAt(long address) {
    Pointer start = new Pointer(address);
    byte[] bytes = start.getByteArray(0, (int) start.indexOf(0, (byte) 0));
    return Names.decode(bytes, 0, bytes.length);
  }

  static native String strerror(int errno);

  static native int getaddrinfo(byte[] name, long service, byte[] hints, long[] first);

  static native void freeaddrinfo(long first);

  static native int open(byte[] path, int flags, int mode);

  static native int close(int fd);

  static native int shutdown(int fd, int how);

  static native long read(int fd, long into, long count);

  static native long pread(int fd, long into, long count, long position);

  static native long write(int fd, long from, long count);

  static native long pwrite(int fd, long from, long count, long position);

  static native int poll(byte[] descriptors, long count, int millis);

  static native int ioctl(int fd, long request, byte[] structure);

  static native int ioctl(int fd, long request, long number);

  static native int ftruncate(int fd, long length);

  static native int fsync(int fd);

  static native int fdatasync(int fd);

  static native int fchmod(int fd, int mode);

  static native int fchown(int fd, int uid, int gid);

  static native int futimens(int fd, byte[] times);

  static native int statx(int directory, byte[] path, int flags, int wanted, byte[] status);

  static native int statfs(byte[] path, byte[] status);

  static native int access(byte[] path, int mode);

  static native long readlink(byte[] path, byte[] target, long size);

  static native long realpath(byte[] path, byte[] real);

  static native long opendir(byte[] path);

  static native long readdir(long directory) throws LastErrorException;

  static native int closedir(long directory);

  static native int mkdir(byte[] path, int mode);

  static native int rmdir(byte[] path);

  static native int unlink(byte[] path);

  static native int rename(byte[] from, byte[] to);

  static native int link(byte[] existing, byte[] path);

  static native int symlink(byte[] target, byte[] path);

  static native int chmod(byte[] path, int mode);

  static native int fchownat(int directory, byte[] path, int uid, int gid, int flags);

  static native int utimensat(int directory, byte[] path, byte[] times, int flags);

  static native int chdir(byte[] path);

  static native long getcwd(byte[] path, long size);

  static native int umask(int mask);

  static native int inotify_init1(int flags);

  static native int inotify_add_watch(int fd, byte[] path, int mask);

  static native int inotify_rm_watch(int fd, int watch);

  static native int eventfd(int count, int flags);

  static native int eventfd_write(int fd, long count);

  static native int kill(int pid, int signal);

  static native long syscall(long number, long first, long second, long third);

  static native int sigaction(int signal, byte @Nullable [] action, byte @Nullable [] previous);

  static native int getuid();

  static native int geteuid();

  static native int getgid();

  static native int getegid();

  static native int setuid(int uid);

  static native int seteuid(int uid);

  static native int setgid(int gid);

  static native int setegid(int gid);

  static native int getgroups(int count, int @Nullable [] groups);

  static native int setgroups(long count, int[] groups);

  static native int initgroups(byte[] user, int extra);

  static native int getpwuid_r(int uid, byte[] entry, long room, long size, long[] found);

  static native int getpwnam_r(byte[] name, byte[] entry, long room, long size, long[] found);

  static native int getgrnam_r(byte[] name, byte[] entry, long room, long size, long[] found);

  static native int getrlimit(int resource, long[] limits);

  static native int getrusage(int who, long[] usage);

  static native int getpriority(int which, int who) throws LastErrorException;

  static native int setpriority(int which, int who, int priority);
}
