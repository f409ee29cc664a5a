package dev.gyre.node.machine.child;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.machine.disk.Descriptor;
import dev.gyre.os.DescriptorCalls;
import dev.gyre.os.Errno;
import dev.gyre.os.PollSet;
import dev.gyre.os.SystemException;
import dev.gyre.os.UnixSockets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Feeds a child and collects its output on the calling thread, until both it and its pipes end. */
final class Exchange {
  /** How long the thread waits before it looks whether the program is being stopped. */
  private static final int SLICE_MILLIS = 50;

  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - (1 << 20);

  private final Plumbing plumbing;
  private final Command.Limits limits;
  private final Runnable checkpoint;
  private final long began = System.nanoTime();
  private final byte[] chunk = new byte[64 * 1024];
  private final List<@Nullable ByteArrayOutputStream> output = new ArrayList<>();

  /** By this process's descriptor: the child's number for it, and what is still to be written. */
  private final Map<Integer, Integer> open = new HashMap<>();

  private final Map<Integer, ByteBuffer> unsent = new HashMap<>();
  private @Nullable Errno failure;
  private long collected;

  /** Writes what fits of the input at once, so that even a child that is quick finds it there. */
  Exchange(Command command, Plumbing plumbing, Command.Limits limits, Runnable checkpoint) {
    this.plumbing = plumbing;
    this.limits = limits;
    this.checkpoint = checkpoint;
    for (Command.Slot slot : command.stdio()) {
      int number = output.size();
      output.add(slot.isPipe() && number > 0 ? new ByteArrayOutputStream() : null);
      Integer fd = plumbing.ours.get(number);
      if (fd != null && number == 0 && slot.isPipe()) {
        unsent.put(fd, slot.input() == null ? ByteBuffer.allocate(0) : slot.input());
      } else if (fd != null) {
        open.put(fd, number);
      }
    }
    unsent.entrySet().removeIf(this::write);
  }

  Outcome complete(Child child) throws IOException {
    while (!isOver(child)) {
      long left = limits.millis() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
      if (collected > Math.min(limits.bytes(), LARGEST_ARRAY)) {
        return cutShort(child, Errno.ENOBUFS);
      } else if (limits.millis() > 0 && left <= 0) {
        return cutShort(child, Errno.ETIMEDOUT);
      }
      step(child, (int) (limits.millis() > 0 ? Math.min(left, SLICE_MILLIS) : SLICE_MILLIS));
    }
    return outcome(child);
  }

  /** What stands in for an inherited stream holds nobody up, once the child's own bytes are out. */
  private boolean isOver(Child child) throws IOException {
    if (!child.ending().isDone() || !unsent.isEmpty()) {
      return false;
    } else if (plumbing.relays.keySet().containsAll(open.values())) {
      while (readAll()) {
        checkpoint.run();
      }
      return true;
    }
    return false;
  }

  private void step(Child child, int millis) throws IOException {
    checkpoint.run();
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("The event loop's thread was interrupted.");
    } else if (open.isEmpty() && unsent.isEmpty()) {
      awaitEnd(child, millis);
      return;
    }
    DescriptorCalls.awaitAny(open.keySet(), unsent.keySet(), millis);
    unsent.entrySet().removeIf(this::write);
    readAll();
  }

  private static void awaitEnd(Child child, int millis) {
    try {
      child.ending().get(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException notYet) {
      // The caller asks again.
    }
  }

  /** Returns whether there is no more to write. */
  private boolean write(Map.Entry<Integer, ByteBuffer> input) {
    ByteBuffer bytes = input.getValue();
    try {
      while (bytes.hasRemaining()) {
        if (UnixSockets.send(input.getKey(), bytes, -1) == 0) {
          return false;
        }
      }
    } catch (SystemException refused) {
      failure = refused.errno();
    }
    PollSet.shutDownOutput(input.getKey());
    return true;
  }

  /** Reads once from each pipe, and returns whether any had bytes. */
  private boolean readAll() throws IOException {
    boolean any = false;
    for (int fd : List.copyOf(open.keySet())) {
      int slot = requireNonNull(open.get(fd));
      int count = UnixSockets.receive(fd, ByteBuffer.wrap(chunk), Plumbing::discard);
      Descriptor relay = plumbing.relays.get(slot);
      any |= count > 0;
      if (count < 0) {
        open.remove(fd);
      } else if (count > 0 && relay != null) {
        relay.write(List.of(ByteBuffer.wrap(chunk, 0, count)), -1);
      } else if (count > 0) {
        requireNonNull(output.get(slot)).write(chunk, 0, count);
        collected += count;
      }
    }
    return any;
  }

  private Outcome cutShort(Child child, Errno why) throws IOException {
    failure = failure == null ? why : failure;
    child.signal(limits.signal());
    open.clear();
    unsent.clear();
    plumbing.closeOurEnds();
    while (!child.ending().isDone()) {
      step(child, SLICE_MILLIS);
    }
    return outcome(child);
  }

  private Outcome outcome(Child child) {
    List<byte @Nullable []> bytes = new ArrayList<>();
    output.forEach(each -> bytes.add(each == null ? null : each.toByteArray()));
    Ending ending = child.ending().join();
    return new Outcome(child.pid(), ending, bytes, failure == null ? null : failure.name());
  }
}
