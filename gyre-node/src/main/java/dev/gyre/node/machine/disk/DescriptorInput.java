package dev.gyre.node.machine.disk;

import dev.gyre.os.DescriptorCalls;
import dev.gyre.os.Errno;
import dev.gyre.os.SystemException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** A descriptor as a stream whose reads wait, even if the descriptor is non-blocking. */
final class DescriptorInput extends InputStream {
  private final Descriptors descriptors;
  private final int fd;

  DescriptorInput(Descriptors descriptors, int fd) {
    this.descriptors = descriptors;
    this.fd = fd;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (true) {
      try {
        long count = descriptors.get(fd).read(List.of(ByteBuffer.wrap(into, offset, length)), -1);
        return count == 0 && length > 0 ? -1 : (int) count;
      } catch (SystemException failure) {
        if (failure.errno() != Errno.EAGAIN) {
          throw failure;
        }
        DescriptorCalls.awaitReadable(fd);
      }
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }
}
