package dev.gyre.node.machine.disk;

import dev.gyre.node.host.Stdio;
import dev.gyre.os.Errno;
import dev.gyre.os.FileStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Standard input, output or error of a program that does not have the process's own. */
record StandardStream(Stdio stdio, int fd, Path path) implements Imitation {
  private static final int MAX_TRANSFER = 1 << 16;

  @Override
  public boolean mayBlock() {
    return fd == 0;
  }

  @Override
  public int readInto(ByteBuffer into, long position) throws IOException {
    check(fd == 0, position);
    byte[] bytes = new byte[Math.min(into.remaining(), MAX_TRANSFER)];
    int count = Math.max(0, stdio.in().read(bytes));
    into.put(into.position(), bytes, 0, count);
    return count;
  }

  @Override
  public void writeAll(ByteBuffer bytes, long position) throws IOException {
    check(fd != 0, position);
    byte[] copy = new byte[bytes.remaining()];
    bytes.get(bytes.position(), copy);
    (fd == 1 ? stdio.out() : stdio.err()).write(copy);
  }

  private static void check(boolean isRightWay, long position) throws IOException {
    if (!isRightWay || position >= 0) {
      throw (isRightWay ? Errno.ESPIPE : Errno.EBADF).failure();
    }
  }

  @Override
  public FileStatus status() {
    return Status.ofStream(stdio.isTerminal().test(fd));
  }

  @Override
  public Path locate() throws IOException {
    throw Errno.EINVAL.failure();
  }
}
