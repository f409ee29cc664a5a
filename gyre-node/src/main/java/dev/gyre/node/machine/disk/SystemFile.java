package dev.gyre.node.machine.disk;

import dev.gyre.os.DescriptorCalls;
import dev.gyre.os.Errno;
import dev.gyre.os.FileStatus;
import dev.gyre.os.FileTimes;
import dev.gyre.os.PathCalls;
import dev.gyre.os.Transfers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A descriptor of the system's. The JVM shares those numbers, so one is given back only when no
 * call is using it: a write that was overtaken by a close must not reach the next file to get it.
 */
@SuppressWarnings("try") // A use is only held.
final class SystemFile implements Descriptor {
  private interface Use extends AutoCloseable {
    @Override
    void close() throws IOException;
  }

  private final int number;
  private final Path path;
  private final boolean isRegular;
  private final boolean isShared;

  /** The calls under way, and one more until it is closed. */
  private final AtomicInteger uses = new AtomicInteger(1);

  private final Use use = this::close;

  /** Other descriptors, in any process, may be appending to a file that {@code isShared}. */
  SystemFile(int number, Path path, boolean isShared) throws IOException {
    this.isShared = isShared;
    this.number = number;
    this.path = path;
    this.isRegular = DescriptorCalls.stat(number).type() == FileStatus.REGULAR;
  }

  @Override
  public int number() {
    return number;
  }

  private Use use() throws IOException {
    if (uses.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
      throw Errno.EBADF.failure();
    }
    return use;
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public boolean mayBlock() {
    return !isRegular;
  }

  @Override
  public long read(List<ByteBuffer> into, long position) throws IOException {
    try (Use unused = use()) {
      return Transfers.read(number, into, position);
    }
  }

  @Override
  public long write(List<ByteBuffer> bytes, long position) throws IOException {
    try (Use unused = use()) {
      if (!isRegular || position >= 0) {
        return Transfers.write(number, bytes, position, false);
      }
      // A large write may take several calls, between which no other may move the position.
      synchronized (this) {
        return Transfers.write(number, bytes, position, isShared);
      }
    }
  }

  @Override
  public FileStatus status() throws IOException {
    try (Use unused = use()) {
      return DescriptorCalls.stat(number);
    }
  }

  @Override
  public Path locate() throws IOException {
    try (Use unused = use()) {
      return RawNames.resolve(path, PathCalls.readlink("/proc/self/fd/" + number));
    }
  }

  @Override
  public long size() throws IOException {
    return isRegular ? status().size() : 0;
  }

  @Override
  public void truncate(long length) throws IOException {
    try (Use unused = use()) {
      DescriptorCalls.truncate(number, length);
    }
  }

  @Override
  public void sync(boolean metadata) throws IOException {
    try (Use unused = use()) {
      DescriptorCalls.sync(number, metadata);
    }
  }

  @Override
  public void chmod(int mode) throws IOException {
    try (Use unused = use()) {
      DescriptorCalls.chmod(number, mode);
    }
  }

  @Override
  public void chown(int uid, int gid) throws IOException {
    try (Use unused = use()) {
      DescriptorCalls.chown(number, uid, gid);
    }
  }

  @Override
  public void setTimes(FileTimes times) throws IOException {
    try (Use unused = use()) {
      DescriptorCalls.setTimes(number, times);
    }
  }

  /** Its owner calls this once. */
  @Override
  public void close() throws IOException {
    if (uses.decrementAndGet() == 0) {
      DescriptorCalls.close(number);
    }
  }
}
