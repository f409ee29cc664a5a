package dev.gyre.node.machine.child;

import dev.gyre.node.machine.disk.Descriptor;
import dev.gyre.node.machine.stream.Mover;
import dev.gyre.os.UnixSockets;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Moves the bytes of a pipe to a child, even when another process has made it blocking. */
public final class Passage implements Mover {
  @Override
  public int read(Descriptor from, ByteBuffer into) throws IOException {
    return UnixSockets.receive(from.number(), into, Plumbing::discard);
  }

  @Override
  public void write(Descriptor to, ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining() && UnixSockets.send(to.number(), bytes, -1) > 0) {}
  }
}
