package dev.gyre.explore.disk;

import dev.gyre.explore.disk.Tree.Slot;
import dev.gyre.os.Errno;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.random.RandomGenerator;

/**
 * The devices that are imitated. They drop what is written. Any other device or named pipe is
 * refused, since even a read would take something from it for good.
 */
enum Device {
  NULL,
  ZERO,
  RANDOM;

  static Device at(Slot slot) throws IOException {
    return switch (slot.path().toString()) {
      case "/dev/null" -> NULL;
      case "/dev/zero" -> ZERO;
      case "/dev/random", "/dev/urandom" -> RANDOM;
      default -> throw Errno.ENOTSUP.failure();
    };
  }

  int read(ByteBuffer into, RandomGenerator random) {
    if (this == NULL) {
      return -1;
    }
    byte[] bytes = new byte[into.remaining()];
    if (this == RANDOM) {
      random.nextBytes(bytes);
    }
    into.put(bytes);
    return bytes.length;
  }
}
