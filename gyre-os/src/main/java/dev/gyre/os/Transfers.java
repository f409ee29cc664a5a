package dev.gyre.os;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * Reads and writes, each between one descriptor and any number of buffers, whose positions advance.
 * A position of -1 is the descriptor's own. A failure after some bytes have moved only makes the
 * count short.
 */
public final class Transfers {
  /** The bytes of one call are copied to native memory, which this bounds. */
  private static final int LARGEST_CALL = 64 << 20;

  private Transfers() {}

  /** Fills the buffers in turn with what there is, and returns how much that was. */
  public static long read(int fd, List<ByteBuffer> buffers, long position) throws SystemException {
    long wanted = remaining(buffers);
    long total = 0;
    try (Staging staging = Staging.of(Staging.USUAL)) {
      long count;
      do {
        long size = Math.min(wanted - total, Staging.USUAL);
        long at = position + total;
        count =
            Libc.call(
                () ->
                    position < 0
                        ? Libc.read(fd, staging.address(), size)
                        : Libc.pread(fd, staging.address(), size, at));
        scatter(staging.bytes(), (int) count, buffers);
        total += count;
      } while (count == Staging.USUAL && total < wanted);
    } catch (SystemException failure) {
      throwIfNone(total, failure);
    }
    return total;
  }

  /**
   * Writes all the buffers, and returns how many bytes the system took.
   *
   * @param whole whether up to 64 MiB must go in one call, so that no other writer can come between
   *     them
   */
  public static long write(int fd, List<ByteBuffer> buffers, long position, boolean whole)
      throws SystemException {
    long wanted = remaining(buffers);
    int largest = whole ? (int) Math.min(wanted, LARGEST_CALL) : Staging.USUAL;
    long total = 0;
    try (Staging staging = Staging.of(largest)) {
      int staged = 0;
      int sent = 0;
      do {
        if (sent == staged) {
          staged = gather(buffers, staging.bytes());
          sent = 0;
        }
        long from = staging.address() + sent;
        int size = staged - sent;
        long at = position + total;
        long count =
            Libc.call(
                () -> position < 0 ? Libc.write(fd, from, size) : Libc.pwrite(fd, from, size, at));
        if (count == 0) {
          break;
        }
        sent += (int) count;
        total += count;
      } while (total < wanted);
    } catch (SystemException failure) {
      throwIfNone(total, failure);
    }
    return total;
  }

  private static void throwIfNone(long moved, SystemException failure) throws SystemException {
    if (moved == 0) {
      throw failure;
    }
  }

  private static long remaining(List<ByteBuffer> buffers) {
    long total = 0;
    for (ByteBuffer buffer : buffers) {
      total += buffer.remaining();
    }
    return total;
  }

  private static void scatter(ByteBuffer staged, int count, List<ByteBuffer> buffers) {
    int taken = 0;
    for (ByteBuffer buffer : buffers) {
      int part = Math.min(count - taken, buffer.remaining());
      buffer.put(buffer.position(), staged, taken, part).position(buffer.position() + part);
      taken += part;
    }
  }

  private static int gather(List<ByteBuffer> buffers, ByteBuffer staged) {
    int filled = 0;
    for (ByteBuffer buffer : buffers) {
      int part = Math.min(staged.capacity() - filled, buffer.remaining());
      staged.put(filled, buffer, buffer.position(), part);
      buffer.position(buffer.position() + part);
      filled += part;
    }
    return filled;
  }
}
