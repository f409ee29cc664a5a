package dev.gyre.node.machine.child;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.host.Stdio;
import dev.gyre.node.machine.disk.Descriptor;
import dev.gyre.node.machine.disk.Storage;
import dev.gyre.os.DescriptorCalls;
import dev.gyre.os.Errno;
import dev.gyre.os.Spawn;
import dev.gyre.os.SystemException;
import dev.gyre.os.UnixSockets;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The descriptors of one child, until it has started. Closing it closes those not handed on. */
final class Plumbing implements AutoCloseable {
  /** What the child gets, by its number there. */
  final List<Integer> theirs = new ArrayList<>();

  /** This process's end of each pipe, by the number of the other. */
  final Map<Integer, Integer> ours = new TreeMap<>();

  /** Where to copy the output for a stream that the program does not have from the system. */
  final Map<Integer, Descriptor> relays = new TreeMap<>();

  private final List<Integer> theirEnds = new ArrayList<>();

  void lay(List<Command.Slot> slots, Storage storage, Children.Standard standard)
      throws IOException {
    for (Command.Slot slot : slots) {
      theirs.add(
          switch (slot.use()) {
            case IGNORE -> Spawn.NONE;
            case PIPE, IPC -> pipe();
            case SHARE ->
                slot.stream() != null
                    ? slot.stream().descriptor()
                    : share(
                        slot.fd(), slot.fd() < 3 ? standard.storage() : storage, standard.stdio());
          });
    }
  }

  private int pipe() throws SystemException {
    int[] ends = UnixSockets.pair();
    ours.put(theirs.size(), ends[0]);
    theirEnds.add(ends[1]);
    return ends[1];
  }

  private int share(int fd, Storage owner, Stdio stdio) throws IOException {
    Descriptor descriptor = owner.opener().descriptors().get(fd);
    if (!descriptor.isStandIn()) {
      if (descriptor.number() < 0) {
        throw Errno.ENOTSUP.failure();
      }
      return descriptor.number();
    } else if (fd == 0) {
      // A trace reads the JVM's input. An embedded runtime has none.
      return stdio.in() instanceof FileInputStream file && file.getFD().equals(FileDescriptor.in)
          ? 0
          : Spawn.NONE;
    }
    relays.put(theirs.size(), descriptor);
    return pipe();
  }

  /** Hands on this process's end of a pipe. */
  int take(int slot) {
    return requireNonNull(ours.remove(slot));
  }

  /** A pipe cannot end while this process holds the child's side of it too. */
  void closeTheirEnds() {
    theirEnds.forEach(Plumbing::discard);
    theirEnds.clear();
  }

  void closeOurEnds() {
    ours.values().forEach(Plumbing::discard);
    ours.clear();
  }

  static void discard(int fd) {
    try {
      DescriptorCalls.close(fd);
    } catch (SystemException ignored) {
      // It is gone either way.
    }
  }

  @Override
  public void close() {
    closeTheirEnds();
    closeOurEnds();
  }
}
