package dev.gyre.node.fs;

import dev.gyre.node.machine.disk.Disk;
import dev.gyre.node.machine.disk.Location;
import dev.gyre.os.Errno;
import dev.gyre.os.JdkFailures;
import dev.gyre.os.Names;
import dev.gyre.os.PathCalls;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The entries that a directory had at one moment, in the order of their names' bytes. */
final class Listing {
  private final Disk disk;
  private final Location directory;
  private final ArrayDeque<PathCalls.Entry> entries = new ArrayDeque<>();

  Listing(Disk disk, Location directory) throws IOException {
    this.disk = disk;
    this.directory = directory;
    Map<byte[], PathCalls.Entry> sorted = new TreeMap<>(Arrays::compareUnsigned);
    for (PathCalls.Entry entry : disk.list(directory)) {
      sorted.put(Names.encode(entry.name()), entry);
    }
    entries.addAll(sorted.values());
  }

  String name() {
    return directory.normalized();
  }

  List<String> names() {
    return entries.stream().map(PathCalls.Entry::name).toList();
  }

  /** Takes up to {@code count} entries, each as its name and the type bits of its mode. */
  List<List<Object>> take(long count) throws IOException {
    List<List<Object>> taken = new ArrayList<>();
    while (taken.size() < count && !entries.isEmpty()) {
      PathCalls.Entry entry = entries.remove();
      try {
        taken.add(List.of(entry.name(), typeOf(entry)));
      } catch (IOException failure) {
        // It may have been removed after the directory was read.
        if (JdkFailures.errnoOf(failure) != Errno.ENOENT) {
          throw failure;
        }
      }
    }
    return taken;
  }

  private int typeOf(PathCalls.Entry entry) throws IOException {
    return entry.type() != 0
        ? entry.type()
        : disk.stat(directory.child(entry.name()), false).type();
  }
}
