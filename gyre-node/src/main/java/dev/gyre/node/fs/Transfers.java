package dev.gyre.node.fs;

import dev.gyre.node.buffer.Encoding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Reads and writes that are more than one buffer's worth. */
final class Transfers {
  private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;
  private static final int CHUNK = 8192;

  private Transfers() {}

  /** Fills the buffers in turn, until one is left short. */
  static long read(Descriptor file, List<ByteBuffer> buffers, long position) throws IOException {
    long total = 0;
    for (ByteBuffer buffer : buffers) {
      int count = file.read(buffer, position < 0 ? position : position + total);
      total += count;
      if (count < buffer.remaining()) {
        break;
      }
    }
    return total;
  }

  static long write(Descriptor file, List<ByteBuffer> buffers, long position) throws IOException {
    long total = 0;
    for (ByteBuffer buffer : buffers) {
      file.write(buffer, position < 0 ? position : position + total);
      total += buffer.remaining();
    }
    return total;
  }

  /** Reads to the end. Returns the size instead, as a Long, if that is too much for one array. */
  static Object readRest(Descriptor file, boolean asText) throws IOException {
    long size = file.size();
    if (size > MAX_ARRAY) {
      return size;
    }
    // Pipes and the files of /proc have no size, and are read until they give nothing.
    byte[] bytes = new byte[size == 0 ? CHUNK : (int) size];
    int filled = 0;
    int count;
    do {
      if (filled == MAX_ARRAY) {
        return (long) filled;
      } else if (filled == bytes.length) {
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_ARRAY, 2L * filled));
      }
      count = file.read(ByteBuffer.wrap(bytes, filled, bytes.length - filled), -1);
      filled += count;
    } while (count > 0 && filled != size);
    if (asText) {
      return Encoding.UTF8.decode(ByteBuffer.wrap(bytes, 0, filled));
    }
    return filled == bytes.length ? bytes : Arrays.copyOf(bytes, filled);
  }
}
