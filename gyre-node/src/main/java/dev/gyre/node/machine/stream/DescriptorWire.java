package dev.gyre.node.machine.stream;

import dev.gyre.loop.steering.Labelled;
import dev.gyre.net.Wire;
import dev.gyre.node.machine.disk.Descriptor;
import dev.gyre.os.Errno;
import dev.gyre.os.PollSet;
import dev.gyre.os.SocketCalls;
import dev.gyre.os.SystemException;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A pipe, socket or terminal of the system's. Another thread only waits for it. The loop's does the
 * reading, so that one that is paused takes nothing from a process that shares it.
 */
final class DescriptorWire implements Wire, Runnable {
  private final Descriptor descriptor;
  private final Runnable readiness;
  private final Mover mover;
  private final PollSet<Runnable> polls;
  private final Runnable release;
  private @Nullable Watcher watcher;
  private boolean readable;
  private boolean writable;

  DescriptorWire(
      Descriptor descriptor, String label, Mover mover, PollSet<Runnable> polls, Runnable release) {
    this.descriptor = descriptor;
    this.readiness = new Labelled("ready: " + label, this);
    this.mover = mover;
    this.polls = polls;
    this.release = release;
  }

  @Override
  public void watch(@Nullable Watcher watcher, boolean readable, boolean writable) {
    this.watcher = watcher;
    this.readable = readable;
    this.writable = writable;
    polls.want(readiness, descriptor(), readable, writable);
  }

  /** The wait is over. */
  @Override
  public void run() {
    try {
      if (watcher != null) {
        watcher.ready(readable, writable);
      }
    } finally {
      watch(watcher, readable, writable);
    }
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    try {
      return mover.read(descriptor, into);
    } catch (SystemException failure) {
      return noneIfBusy(failure);
    }
  }

  @Override
  public void write(ByteBuffer bytes) throws IOException {
    try {
      mover.write(descriptor, bytes);
    } catch (SystemException failure) {
      noneIfBusy(failure);
    }
  }

  private static int noneIfBusy(SystemException failure) throws SystemException {
    if (failure.errno() != Errno.EAGAIN) {
      throw failure;
    }
    return 0;
  }

  @Override
  public void shutdownOutput() {
    PollSet.shutDownOutput(descriptor());
  }

  @Override
  public void close() {
    watch(null, false, false);
    release.run();
  }

  @Override
  public <T> void setOption(SocketOption<T> option, T value) throws IOException {
    SocketCalls.setOption(descriptor(), option, value);
  }

  @Override
  public SocketAddress localAddress() throws IOException {
    return SocketCalls.address(descriptor(), false);
  }

  @Override
  public SocketAddress remoteAddress() throws IOException {
    return SocketCalls.address(descriptor(), true);
  }

  @Override
  public int descriptor() {
    return descriptor.number();
  }
}
