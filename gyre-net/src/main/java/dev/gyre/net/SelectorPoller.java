package dev.gyre.net;

import dev.gyre.loop.world.Poller;
import dev.gyre.loop.world.World;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * The JDK's selector, asked by the poll phase on the loop's own thread. It only finds out which
 * sockets are ready. Their callbacks are handed to the loop, because ticks must run between them.
 */
final class SelectorPoller implements Poller {
  /** The selector waits whole milliseconds, and the loop would spin through what was cut off. */
  private static final long ROUND_UP = 999_999;

  private final Selector selector;
  private final List<RealSocket<?>> found = new ArrayList<>();
  private final Consumer<SelectionKey> note = this::note;

  /** A look that does not wait uses up the selector's own wake-up. */
  private final AtomicBoolean isWoken = new AtomicBoolean();

  SelectorPoller() {
    try {
      selector = Selector.open();
    } catch (IOException outOfDescriptors) {
      throw new UncheckedIOException(outOfDescriptors);
    }
  }

  @Override
  public boolean poll(Duration timeout, World.Events events) {
    if (timeout.isZero() && selector.keys().isEmpty()) {
      return false;
    } else if (timeout.isZero()) {
      select(0, note);
    } else {
      select(isWoken.get() ? 0 : timeout.plusNanos(ROUND_UP).toMillis(), note);
      isWoken.set(false);
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("The event loop's thread was interrupted.");
    }
    boolean any = !found.isEmpty();
    for (RealSocket<?> socket : found) {
      events.ready(socket);
    }
    found.clear();
    return any;
  }

  private void select(long millis, Consumer<SelectionKey> action) {
    try {
      var unused = millis == 0 ? selector.selectNow(action) : selector.select(action, millis);
    } catch (IOException broken) {
      throw new UncheckedIOException(broken);
    }
  }

  /** On some systems a socket is reported once for reading and once for writing. */
  private void note(SelectionKey key) {
    RealSocket<?> socket = (RealSocket<?>) key.attachment();
    if (socket.ready == 0) {
      found.add(socket);
    }
    socket.ready |= key.readyOps();
  }

  SelectionKey register(RealSocket<?> socket) throws IOException {
    return socket.channel.register(selector, 0, socket);
  }

  /**
   * The JDK gives back the descriptor of a closed socket only when the selector next runs. Sockets
   * that are ready will be found again by the next poll.
   */
  void releaseClosed() {
    select(0, key -> {});
  }

  @Override
  public void wakeUp() {
    if (!isWoken.getAndSet(true)) {
      selector.wakeup();
    }
  }

  @Override
  public void close() {
    for (SelectionKey key : List.copyOf(selector.keys())) {
      if (key.isValid()) {
        ((RealSocket<?>) key.attachment()).close();
      }
    }
    try {
      selector.close();
    } catch (IOException ignored) {
      // Its descriptors are gone either way.
    }
  }
}
