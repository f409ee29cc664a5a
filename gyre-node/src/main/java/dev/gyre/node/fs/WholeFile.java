package dev.gyre.node.fs;

import dev.gyre.node.buffer.Encoding;
import dev.gyre.node.machine.disk.Descriptor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Reads all that is left of a file. */
final class WholeFile {
  private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;
  private static final int CHUNK = 8192;

  private WholeFile() {}

  /** Returns the size instead, as a Long, if that is too much for one array. */
  static Object read(Descriptor file, boolean asText) throws IOException {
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
      count = (int) file.read(List.of(ByteBuffer.wrap(bytes, filled, bytes.length - filled)), -1);
      filled += count;
    } while (count > 0 && filled != size);
    if (asText) {
      return Encoding.UTF8.decode(ByteBuffer.wrap(bytes, 0, filled));
    }
    return filled == bytes.length ? bytes : Arrays.copyOf(bytes, filled);
  }
}
