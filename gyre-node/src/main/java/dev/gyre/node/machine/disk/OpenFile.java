package dev.gyre.node.machine.disk;

import dev.gyre.os.Errno;
import dev.gyre.os.FileStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * An open file, device or named pipe.
 *
 * @param reader the channel to read by. Java cannot read and append by one, so then there are two.
 */
record OpenFile(Identity identity, OpenFlags flags, FileChannel channel, FileChannel reader)
    implements Imitation {
  /** The JDK copies each transfer through a native buffer of its size, and keeps that buffer. */
  private static final int MAX_TRANSFER = 1 << 20;

  @Override
  public Path path() {
    return identity.path();
  }

  @Override
  public boolean mayBlock() {
    return !identity.atOpen().isRegularFile();
  }

  @Override
  public int readInto(ByteBuffer into, long position) throws IOException {
    int total = 0;
    while (true) {
      ByteBuffer part = part(into, total);
      int count = position < 0 ? reader.read(part) : reader.read(part, position + total);
      total += Math.max(count, 0);
      if (count < MAX_TRANSFER || total == into.remaining()) {
        return total;
      }
    }
  }

  @Override
  public void writeAll(ByteBuffer bytes, long position) throws IOException {
    if (!flags.writes()) {
      throw Errno.EBADF.failure();
    }
    boolean inPlace = position >= 0 && !flags.appends();
    for (int total = 0; total < bytes.remaining(); ) {
      ByteBuffer part = part(bytes, total);
      total += inPlace ? channel.write(part, position + total) : channel.write(part);
    }
    if (flags.appends() && flags.reads() && position < 0 && !mayBlock()) {
      reader.position(channel.size());
    }
  }

  private static ByteBuffer part(ByteBuffer whole, int from) {
    return whole.slice(whole.position() + from, Math.min(whole.remaining() - from, MAX_TRANSFER));
  }

  @Override
  public FileStatus status() throws IOException {
    return identity.status(size());
  }

  @Override
  public Path locate() throws IOException {
    return identity.locate();
  }

  @Override
  public long size() throws IOException {
    return mayBlock() ? 0 : channel.size();
  }

  @Override
  public void truncate(long length) throws IOException {
    if (!flags.writes() || mayBlock()) {
      throw Errno.EINVAL.failure();
    }
    if (length <= channel.size()) {
      // Java pulls the position back to the new end, which the system call does not.
      long position = reader.position();
      channel.truncate(length);
      reader.position(position);
    } else if (flags.appends()) {
      try (FileChannel inPlace = FileChannel.open(locate(), StandardOpenOption.WRITE)) {
        inPlace.write(ByteBuffer.allocate(1), length - 1);
      }
    } else {
      channel.write(ByteBuffer.allocate(1), length - 1);
    }
  }

  @Override
  public void sync(boolean metadata) throws IOException {
    channel.force(metadata);
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      reader.close();
    }
  }
}
