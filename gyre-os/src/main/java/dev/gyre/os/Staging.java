package dev.gyre.os;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** Native memory for the length of one call. The kernel cannot use the heap, whose arrays move. */
record Staging(long address, ByteBuffer bytes) implements AutoCloseable {
  /** Blocks of this size are kept for the next call. */
  static final int USUAL = 256 * 1024;

  private static final BlockingQueue<Staging> SPARE = new ArrayBlockingQueue<>(8);

  /** Returns a block of at least {@code size} bytes. */
  static Staging of(int size) throws SystemException {
    Staging spare = size <= USUAL ? SPARE.poll() : null;
    if (spare != null) {
      return spare;
    }
    int capacity = Math.max(size, USUAL);
    long address = Native.malloc(capacity);
    if (address == 0) {
      throw Errno.ENOMEM.failure();
    }
    return new Staging(address, new Pointer(address).getByteBuffer(0, capacity));
  }

  @Override
  public void close() {
    if (bytes.capacity() != USUAL || !SPARE.offer(this)) {
      Native.free(address);
    }
  }
}
