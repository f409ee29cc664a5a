package dev.gyre.node.machine.stream;

import dev.gyre.net.Wire;
import dev.gyre.os.Errno;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Standard output or error, or a terminal. It takes all that it is given, and is never closed. */
final class OutputWire implements Wire {
  private final Streams streams;
  private final int fd;
  private final @Nullable Outlet outlet;
  private @Nullable Watcher watcher;
  private volatile @Nullable Errno failure;
  private boolean awaits;

  OutputWire(Streams streams, int fd, @Nullable Outlet outlet) {
    this.streams = streams;
    this.fd = fd;
    this.outlet = outlet;
  }

  @Override
  public void watch(Watcher next, boolean readable, boolean writable) {
    watcher = writable ? next : null;
    if (watcher != null && outlet != null && !awaits) {
      awaits = true;
      outlet.whenEmpty(
          lostTo -> {
            failure = lostTo;
            streams.post(this::emptied);
          });
    }
  }

  private void emptied() {
    awaits = false;
    try {
      if (watcher != null) {
        watcher.ready(false, true);
      }
    } finally {
      if (watcher != null) {
        watch(watcher, false, true);
      }
    }
  }

  @Override
  public int read(ByteBuffer into) {
    return 0;
  }

  @Override
  public void write(ByteBuffer bytes) throws IOException {
    byte[] copy = new byte[bytes.remaining()];
    bytes.get(copy);
    streams.send(fd, copy);
  }

  @Override
  public boolean flush() throws IOException {
    Errno lostTo = failure;
    if (lostTo != null) {
      throw lostTo.failure();
    }
    return outlet == null || outlet.isEmpty();
  }

  @Override
  public void close() {
    watcher = null;
  }

  @Override
  public int descriptor() {
    return streams.systemNumber(fd);
  }
}
