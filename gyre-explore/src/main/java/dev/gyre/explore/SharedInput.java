package dev.gyre.explore;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Standard input, read once and only if a run asks for it, and given to each run from the start. A
 * run cannot wait long for it, so one that finds it {@link #isLate} is void, and is made again
 * after {@link #awaitEnd}. Any thread may use it.
 */
final class SharedInput {
  /** Less than the patience of {@code process.stdin}, which would take a wait as silence. */
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(1_500);

  private static final int MOST_BYTES = 64 << 20;
  private static final int CHUNK = 64 << 10;

  private final InputStream source;
  private final boolean isTerminal;
  private byte[] bytes = new byte[0];
  private int size;
  private boolean started;
  private boolean ended;
  private boolean late;
  private @Nullable String note;

  SharedInput(InputStream source, boolean isTerminal) {
    this.source = source;
    this.isTerminal = isTerminal;
  }

  /** Returns why the input was cut short, if it was. */
  synchronized @Nullable String note() {
    return note;
  }

  synchronized boolean isLate() {
    return late;
  }

  /** Waits for the rest of the input, and takes it to end where it is after {@code most}. */
  synchronized void awaitEnd(Duration most) {
    try {
      awaitBytes(Integer.MAX_VALUE, most.toNanos());
    } catch (InterruptedIOException interrupted) {
      throw new CancellationException("The wait for standard input was interrupted.");
    }
    end("standard input stayed open but silent, so it was taken to end at byte " + size);
    late = false;
  }

  private synchronized boolean awaitBytes(long wanted, long nanos) throws InterruptedIOException {
    long deadline = System.nanoTime() + nanos;
    try {
      for (long left = nanos; !ended && size < wanted; left = deadline - System.nanoTime()) {
        if (left <= 0) {
          return false;
        }
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
      return true;
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  InputStream open() {
    return new InputStream() {
      private int position;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = length == 0 ? 0 : copy(position, into, offset, length);
        position += Math.max(0, count);
        return count;
      }
    };
  }

  /** Waits for all that is asked for, so that the chunks do not depend on the writer's timing. */
  private synchronized int copy(int position, byte[] into, int offset, int length)
      throws InterruptedIOException {
    start();
    late = late || !awaitBytes((long) position + length, PATIENCE_NANOS);
    int count = Math.min(length, size - position);
    System.arraycopy(bytes, position, into, offset, count);
    return count == 0 ? -1 : count;
  }

  private void start() {
    if (isTerminal) {
      end("the program reads standard input, and was given none. Pipe some in, or use < FILE");
    } else if (!started) {
      started = true;
      Thread reader = new Thread(this::readAll, "gyre-shared-input");
      reader.setDaemon(true);
      reader.start();
    }
  }

  private void readAll() {
    byte[] chunk = new byte[CHUNK];
    try {
      int count;
      do {
        count = source.read(chunk);
      } while (count >= 0 && append(chunk, count));
      end(null);
    } catch (IOException failed) {
      end("standard input could not be read: " + failed.getMessage());
    }
  }

  private synchronized boolean append(byte[] chunk, int count) {
    if (size + count > MOST_BYTES) {
      end("only the first " + (MOST_BYTES >> 20) + " MB of standard input were used");
    }
    if (!ended) {
      bytes = size + count > bytes.length ? Arrays.copyOf(bytes, 2 * size + count) : bytes;
      System.arraycopy(chunk, 0, bytes, size, count);
      size += count;
      notifyAll();
    }
    return !ended;
  }

  private synchronized void end(@Nullable String why) {
    if (!ended) {
      ended = true;
      note = why;
      notifyAll();
    }
  }
}
