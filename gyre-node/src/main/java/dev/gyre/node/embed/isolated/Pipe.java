package dev.gyre.node.embed.isolated;

import dev.gyre.node.budget.Threads;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StreamCorruptedException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;

/**
 * Frames over a child's standard input and output. A frame begins with its length, and with how
 * many bytes its sender has read. So the host knows when a write cannot block, and makes it on the
 * caller's thread. It leaves any other to a thread of its own, since the child may be frozen.
 */
final class Pipe {
  /** The room that a frame leaves at its start. */
  static final int HEADER = Integer.BYTES + Long.BYTES;

  /** Every system's pipe holds this much. */
  static final int NEVER_BLOCKS = 4096;

  private static final int BUFFER = 1 << 16;

  private record Pending(ByteBuffer frame, Runnable ifUnsent) {}

  private final DataInputStream in;
  private final OutputStream out;
  private final long window;
  private final long longestFrame;
  private final ArrayDeque<Pending> backlog = new ArrayDeque<>();
  private byte[] buffer = new byte[BUFFER];
  private boolean isWriterAtWork;
  private long written;
  private volatile long read;
  private volatile long readByPeer;

  /**
   * Makes one end.
   *
   * @param window how many unread bytes a sender may write itself
   */
  Pipe(InputStream in, OutputStream out, long window, long longestFrame) {
    this.in = new DataInputStream(new BufferedInputStream(in));
    this.out = out;
    this.window = window;
    this.longestFrame = longestFrame;
  }

  /**
   * Any thread may send. {@code ifUnsent} runs if the other end cannot have had the whole frame.
   */
  void send(ByteBuffer frame, Runnable ifUnsent) {
    synchronized (this) {
      written += frame.position();
      if (isWriterAtWork || written - readByPeer > window) {
        backlog.add(new Pending(frame, ifUnsent));
        if (!isWriterAtWork) {
          isWriterAtWork = true;
          Threads.soon(this::writeBacklog);
        }
        return;
      } else if (write(frame)) {
        return;
      }
    }
    ifUnsent.run();
  }

  private void writeBacklog() {
    while (true) {
      Pending next;
      synchronized (this) {
        next = backlog.poll();
        isWriterAtWork = next != null;
      }
      if (next == null) {
        return;
      } else if (!write(next.frame())) {
        next.ifUnsent().run();
      }
    }
  }

  private boolean write(ByteBuffer frame) {
    try {
      frame.putInt(0, frame.position() - HEADER).putLong(Integer.BYTES, read);
      // The JDK would copy a longer piece into fresh native memory.
      for (int at = 0; at < frame.position(); at += BUFFER) {
        out.write(frame.array(), frame.arrayOffset() + at, Math.min(BUFFER, frame.position() - at));
      }
      out.flush();
      return true;
    } catch (IOException closed) {
      return false;
    }
  }

  /** Returns the next frame, which the one after overwrites. Only one thread may receive. */
  ByteBuffer receive() throws IOException {
    int length = in.readInt();
    if (length < 0 || length > longestFrame) {
      throw new StreamCorruptedException("a frame of " + length + " bytes");
    }
    readByPeer = in.readLong();
    if (length > buffer.length || buffer.length > Math.max(64 * BUFFER, length)) {
      buffer = new byte[Math.max(BUFFER, length)];
    }
    for (int at = 0; at < length; at += BUFFER) {
      in.readFully(buffer, at, Math.min(BUFFER, length - at));
    }
    long before = read;
    read = before + HEADER + length;
    return ByteBuffer.wrap(buffer, 0, length);
  }
}
