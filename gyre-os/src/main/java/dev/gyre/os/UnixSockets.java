package dev.gyre.os;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntConsumer;

/** Unix sockets between processes, which carry descriptors as well as bytes. No call waits. */
public final class UnixSockets {
  private static final int UNIX = 1;
  private static final int STREAM_CLOSED_ON_EXEC = 1 | 0x80000;
  private static final int GET_FLAGS = 3;
  private static final int SET_FLAGS = 4;
  private static final int NONBLOCKING = 0x800;
  private static final int DO_NOT_WAIT = 0x40;
  private static final int NO_SIGPIPE = 0x4000;
  private static final int RECEIVE_CLOSED_ON_EXEC = 0x40000000;
  private static final int SOCKET_LEVEL = 1;
  private static final int RIGHTS = 1;

  // One block holds a msghdr, its iovec, its cmsghdr and the data, at these offsets.
  private static final int CONTROL_SIZE_AT = 40;
  private static final int VECTOR = 56;
  private static final int CONTROL = 72;
  private static final int PASSED = CONTROL + 16;
  private static final int DATA = 256;

  private UnixSockets() {}

  /** Returns the two ends of a new stream. */
  public static int[] pair() throws SystemException {
    int[] ends = new int[2];
    Libc.call(() -> ChildLibc.socketpair(UNIX, STREAM_CLOSED_ON_EXEC, 0, ends));
    if (Headroom.isKept(ends[1])) {
      Libc.close(ends[0]);
      Libc.close(ends[1]);
      throw Errno.EMFILE.failure();
    }
    return ends;
  }

  static void makeBlocking(int fd) throws SystemException {
    long flags = Libc.call(() -> ChildLibc.fcntl(fd, GET_FLAGS, 0));
    if ((flags & NONBLOCKING) != 0) {
      Libc.call(() -> ChildLibc.fcntl(fd, SET_FLAGS, flags & ~NONBLOCKING));
    }
  }

  /**
   * Sends what there is room for, and returns how much that was.
   *
   * @param passed a descriptor that goes with the first byte, or -1
   */
  public static int send(int fd, ByteBuffer bytes, int passed) throws SystemException {
    try (Staging block = Staging.of(Staging.USUAL)) {
      int size = Math.min(bytes.remaining(), Staging.USUAL - DATA);
      message(block, size, passed < 0 ? 0 : 24)
          .putLong(CONTROL, 20)
          .putInt(CONTROL + 8, SOCKET_LEVEL)
          .putInt(CONTROL + 12, RIGHTS)
          .putInt(PASSED, passed)
          .put(DATA, bytes, bytes.position(), size);
      int sent =
          (int) Libc.call(() -> ChildLibc.sendmsg(fd, block.address(), DO_NOT_WAIT | NO_SIGPIPE));
      bytes.position(bytes.position() + sent);
      return sent;
    } catch (SystemException failure) {
      return noneIfBusy(failure);
    }
  }

  /** Returns how many bytes it read, or -1 at the end. {@code taker} gets any descriptors. */
  public static int receive(int fd, ByteBuffer into, IntConsumer taker) throws SystemException {
    try (Staging block = Staging.of(Staging.USUAL)) {
      int room = Math.min(into.remaining(), Staging.USUAL - DATA);
      ByteBuffer memory = message(block, room, DATA - CONTROL);
      int flags = DO_NOT_WAIT | RECEIVE_CLOSED_ON_EXEC;
      int count = (int) Libc.call(() -> ChildLibc.recvmsg(fd, block.address(), flags));
      if (memory.getLong(CONTROL_SIZE_AT) > 0 && memory.getInt(CONTROL + 12) == RIGHTS) {
        for (int at = PASSED; at < CONTROL + memory.getLong(CONTROL); at += Integer.BYTES) {
          taker.accept(memory.getInt(at));
        }
      }
      into.put(memory.slice(DATA, count));
      return count == 0 ? -1 : count;
    } catch (SystemException failure) {
      return noneIfBusy(failure);
    }
  }

  private static int noneIfBusy(SystemException failure) throws SystemException {
    if (failure.errno() != Errno.EAGAIN) {
      throw failure;
    }
    return 0;
  }

  private static ByteBuffer message(Staging block, int dataSize, int controlSize) {
    long start = block.address();
    ByteBuffer memory = block.bytes().duplicate().order(ByteOrder.LITTLE_ENDIAN);
    memory.putLong(0).putLong(0).putLong(start + VECTOR).putLong(1);
    memory.putLong(controlSize == 0 ? 0 : start + CONTROL).putLong(controlSize).putLong(0);
    return memory.putLong(start + DATA).putLong(dataSize);
  }
}
