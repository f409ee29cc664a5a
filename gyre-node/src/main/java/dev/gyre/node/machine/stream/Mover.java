package dev.gyre.node.machine.stream;

import dev.gyre.node.machine.disk.Descriptor;
import dev.gyre.os.PollSet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** The calls that move a descriptor's bytes. Neither waits, and either may fail with EAGAIN. */
public interface Mover {
  /** Reads and writes, which suit every kind. One that is only read keeps its mode. */
  Mover PLAIN = new Mover() {};

  /** Returns the number of bytes read, or -1 at the end. */
  default int read(Descriptor from, ByteBuffer into) throws IOException {
    if (!PollSet.isReadable(from.number())) {
      return 0;
    }
    int count = (int) from.read(List.of(into), -1);
    return count == 0 ? -1 : count;
  }

  /** Takes as many bytes as there is room for. */
  default void write(Descriptor to, ByteBuffer bytes) throws IOException {
    PollSet.makeNonBlocking(to.number());
    bytes.position(bytes.position() + (int) to.write(List.of(bytes.duplicate()), -1));
  }
}
