package dev.gyre.node.fs;

import dev.gyre.node.host.Stdio;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A program's table of file descriptors. Any thread may use it. */
final class Descriptors {
  private static final int STANDARD = 3;

  private final Map<Integer, Descriptor> table = new HashMap<>();
  private final BitSet taken = new BitSet();
  private boolean ended;

  Descriptors(Stdio stdio) {
    for (int number = 0; number < STANDARD; number++) {
      table.put(number, new StandardStream(stdio, number));
    }
  }

  /** Gives a descriptor the lowest free number. */
  synchronized int add(Descriptor descriptor) throws IOException {
    if (ended) {
      // The pool was still opening it when the program ended.
      descriptor.close();
      throw Errno.EBADF.failure();
    }
    int number = taken.nextClearBit(STANDARD);
    taken.set(number);
    table.put(number, descriptor);
    return number;
  }

  synchronized @Nullable Descriptor find(int number) {
    return table.get(number);
  }

  Descriptor get(int number) throws IOException {
    Descriptor descriptor = find(number);
    if (descriptor == null) {
      throw Errno.EBADF.failure();
    }
    return descriptor;
  }

  synchronized Descriptor remove(int number) throws IOException {
    Descriptor descriptor = get(number);
    table.remove(number);
    taken.clear(number);
    return descriptor;
  }

  synchronized void closeAll() {
    ended = true;
    for (Descriptor descriptor : table.values()) {
      try {
        descriptor.close();
      } catch (IOException ignored) {
        // As when a process exits, nobody is left to tell.
      }
    }
    table.clear();
  }
}
