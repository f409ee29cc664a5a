package dev.gyre.node.machine.disk;

import dev.gyre.node.permissions.Quota;
import dev.gyre.os.Errno;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The descriptors that a program has opened or was started with, and so none of the JVM's. Any
 * thread may use it.
 */
public final class Descriptors {
  private final Map<Integer, Descriptor> table = new HashMap<>();
  private final Set<Descriptor> inherited = new HashSet<>();
  private final int firstMadeUp;
  private final Quota quota;
  private boolean ended;

  /** Numbers from {@code firstMadeUp} go to descriptors that have none from the system. */
  Descriptors(int firstMadeUp, Quota quota) {
    this.quota = quota;
    this.firstMadeUp = firstMadeUp;
  }

  /** Adds a descriptor that outlives the program, unless the program closes it. */
  synchronized void inherit(int number, Descriptor descriptor) {
    table.put(number, descriptor);
    inherited.add(descriptor);
  }

  public int add(Descriptor descriptor) throws IOException {
    if (!quota.hasRoom()) {
      descriptor.close();
      throw Errno.EMFILE.failure();
    }
    int number = enter(descriptor);
    quota.add(() -> descriptor.equals(find(number)));
    return number;
  }

  private synchronized int enter(Descriptor descriptor) throws IOException {
    if (ended) {
      // The pool was still opening it when the program ended.
      descriptor.close();
      throw Errno.EBADF.failure();
    }
    int number = descriptor instanceof SystemFile file ? file.number() : firstMadeUp;
    while (table.putIfAbsent(number, descriptor) != null) {
      number = Math.max(number + 1, firstMadeUp);
    }
    return number;
  }

  public synchronized @Nullable Descriptor find(int number) {
    return table.get(number);
  }

  public Descriptor get(int number) throws IOException {
    Descriptor descriptor = find(number);
    if (descriptor == null) {
      throw Errno.EBADF.failure();
    }
    return descriptor;
  }

  public synchronized Descriptor remove(int number) throws IOException {
    Descriptor descriptor = get(number);
    table.remove(number);
    return descriptor;
  }

  synchronized void closeAll() {
    ended = true;
    for (Descriptor descriptor : table.values()) {
      try {
        if (!inherited.contains(descriptor)) {
          descriptor.close();
        }
      } catch (IOException ignored) {
        // As when a process exits, nobody is left to tell.
      }
    }
    table.clear();
  }
}
