package dev.gyre.node.kernel;

import dev.gyre.node.machine.disk.Descriptor;
import dev.gyre.node.machine.disk.Storage;
import java.util.HashMap;
import java.util.Map;

/**
 * The descriptors that a worker has opened in its process's table, and that close when it ends. For
 * any other runtime it keeps none. Any thread may use it.
 */
public final class OwnFiles {
  private final Storage storage;
  private final Map<Integer, Descriptor> open = new HashMap<>();
  private boolean isKeeping;
  private boolean hasEnded;

  OwnFiles(Storage storage) {
    this.storage = storage;
  }

  public synchronized void startKeeping() {
    isKeeping = true;
  }

  /** Notes a descriptor that was opened here or transferred here, and returns it. */
  public synchronized int add(int fd) {
    Descriptor descriptor = isKeeping ? storage.opener().descriptors().find(fd) : null;
    if (descriptor != null && hasEnded) {
      // The pool was still opening it.
      storage.release(fd, descriptor);
    } else if (descriptor != null) {
      open.put(fd, descriptor);
    }
    return fd;
  }

  /** Notes that a descriptor is on its way to another thread. */
  public synchronized void remove(int fd) {
    open.remove(fd);
  }

  synchronized void close() {
    hasEnded = true;
    open.forEach(storage::release);
    open.clear();
  }
}
