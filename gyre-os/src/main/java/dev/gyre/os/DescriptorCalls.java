package dev.gyre.os;

import java.nio.ByteBuffer;
import java.util.Collection;

/** The calls on a descriptor that move no data. For those that do, see {@link Transfers}. */
public final class DescriptorCalls {
  private static final int EMPTY_PATH = 0x1000;
  private static final long FICLONE = 0x40049409L;
  private static final short READABLE = 1;
  private static final short WRITABLE = 4;
  private static final int POLLFD_SIZE = 8;

  private DescriptorCalls() {}

  /** The number is free afterwards, even if this throws. */
  public static void close(int fd) throws SystemException {
    if (Libc.close(fd) < 0 && Libc.errno() != Errno.EINTR) {
      throw Libc.errno().failure();
    }
  }

  public static FileStatus stat(int fd) throws SystemException {
    return FileStatus.read(fd, new byte[1], EMPTY_PATH);
  }

  public static void truncate(int fd, long length) throws SystemException {
    Libc.call(() -> Libc.ftruncate(fd, length));
  }

  public static void sync(int fd, boolean metadata) throws SystemException {
    Libc.call(() -> metadata ? Libc.fsync(fd) : Libc.fdatasync(fd));
  }

  public static void chmod(int fd, int mode) throws SystemException {
    Libc.call(() -> Libc.fchmod(fd, mode));
  }

  public static void chown(int fd, int uid, int gid) throws SystemException {
    Libc.call(() -> Libc.fchown(fd, uid, gid));
  }

  public static void setTimes(int fd, FileTimes times) throws SystemException {
    Libc.call(() -> Libc.futimens(fd, times.toStruct()));
  }

  /** Makes one file share the blocks of another, on a disk that can. */
  public static void cloneInto(int target, int source) throws SystemException {
    Libc.call(() -> Libc.ioctl(target, FICLONE, source));
  }

  /** Waits until a read of one of the descriptors would not. */
  public static void awaitReadable(int... descriptors) throws SystemException {
    poll(READABLE, -1, descriptors);
  }

  /** Waits until a small write would not, or -1 milliseconds for ever. Returns whether it is so. */
  public static boolean awaitWritable(int fd, int millis) throws SystemException {
    return poll(WRITABLE, millis, fd);
  }

  /** Waits at most so long until one of the first can be read, or one of the second written. */
  public static void awaitAny(Collection<Integer> readers, Collection<Integer> writers, int millis)
      throws SystemException {
    int count = readers.size() + writers.size();
    ByteBuffer wanted = Libc.struct(POLLFD_SIZE * count);
    readers.forEach(fd -> wanted.putInt(fd).putShort(READABLE).putShort((short) 0));
    writers.forEach(fd -> wanted.putInt(fd).putShort(WRITABLE).putShort((short) 0));
    Libc.call(() -> Libc.poll(Libc.bytesOf(wanted), count, millis));
  }

  private static boolean poll(short event, int millis, int... descriptors) throws SystemException {
    ByteBuffer wanted = Libc.struct(POLLFD_SIZE * descriptors.length);
    for (int fd : descriptors) {
      wanted.putInt(fd).putShort(event).putShort((short) 0);
    }
    return Libc.call(() -> Libc.poll(Libc.bytesOf(wanted), descriptors.length, millis)) > 0;
  }
}
