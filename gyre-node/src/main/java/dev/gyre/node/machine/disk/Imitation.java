package dev.gyre.node.machine.disk;

import dev.gyre.os.Errno;
import dev.gyre.os.FileTimes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** A descriptor with none of the system's behind it, made of a Java channel, stream or path. */
sealed interface Imitation extends Descriptor
    permits OpenFile, OpenDirectory, StandardStream, ArchiveFile {
  int readInto(ByteBuffer into, long position) throws IOException;

  void writeAll(ByteBuffer bytes, long position) throws IOException;

  @Override
  default long read(List<ByteBuffer> into, long position) throws IOException {
    long total = 0;
    for (ByteBuffer buffer : into) {
      int count = readInto(buffer, position < 0 ? position : position + total);
      total += count;
      if (count < buffer.remaining()) {
        break;
      }
    }
    return total;
  }

  /** Several buffers are joined, so that no other write can come between them. */
  @Override
  default long write(List<ByteBuffer> bytes, long position) throws IOException {
    ByteBuffer all = bytes.size() == 1 ? bytes.get(0) : join(bytes);
    writeAll(all, position);
    return all.remaining();
  }

  private static ByteBuffer join(List<ByteBuffer> parts) throws IOException {
    long size = parts.stream().mapToLong(ByteBuffer::remaining).sum();
    if (size > Integer.MAX_VALUE) {
      throw Errno.EINVAL.failure();
    }
    ByteBuffer all = ByteBuffer.allocate((int) size);
    parts.forEach(all::put);
    return all.flip();
  }

  @Override
  default long size() throws IOException {
    return 0;
  }

  @Override
  default void truncate(long length) throws IOException {
    throw Errno.EINVAL.failure();
  }

  @Override
  default void sync(boolean metadata) throws IOException {
    throw Errno.EINVAL.failure();
  }

  @Override
  default void chmod(int mode) throws IOException {
    Modes.set(locate(), mode);
  }

  @Override
  default void chown(int uid, int gid) throws IOException {
    Metadata.chown(locate(), uid, gid);
  }

  @Override
  default void setTimes(FileTimes times) throws IOException {
    Metadata.setTimes(locate(), times);
  }

  @Override
  default void close() throws IOException {}
}
