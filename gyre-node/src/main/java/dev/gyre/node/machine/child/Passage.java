package dev.gyre.node.machine.child;

import dev.gyre.node.machine.disk.Descriptor;
import dev.gyre.node.machine.disk.Storage;
import dev.gyre.node.machine.stream.Mover;
import dev.gyre.os.UnixSockets;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves the bytes of a pipe between two processes, even when a third has made it blocking. A
 * channel's moves descriptors too.
 */
public final class Passage implements Mover {
  private static final int NONE = -1;

  /** Whose the descriptors that arrive become. Without one they are closed. */
  private final @Nullable Storage recipient;

  private final ArrayDeque<Integer> arrived = new ArrayDeque<>(0);
  private int attached = NONE;

  public Passage(@Nullable Storage recipient) {
    this.recipient = recipient;
  }

  /** Has a descriptor of the system's go with the next bytes. It must stay open until then. */
  public void attach(int number) {
    attached = number;
  }

  /** Returns the program's number for the oldest descriptor that has arrived, if there is one. */
  public @Nullable Integer take() {
    return arrived.poll();
  }

  @Override
  public int read(Descriptor from, ByteBuffer into) throws IOException {
    List<Integer> numbers = new ArrayList<>(0);
    int count = UnixSockets.receive(from.number(), into, numbers::add);
    for (int number : numbers) {
      if (recipient == null) {
        Plumbing.discard(number);
      } else {
        arrived.add(recipient.adopt(number));
      }
    }
    return count;
  }

  @Override
  public void write(Descriptor to, ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining() && UnixSockets.send(to.number(), bytes, attached) > 0) {
      attached = NONE;
    }
  }
}
