package dev.gyre.node.fs;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** The entries that a directory had at one moment, in the order of their names' bytes. */
final class Listing {
  private record Entry(String name, Path path) {}

  private final Path directory;
  private final ArrayDeque<Entry> entries;

  Listing(Path directory) throws IOException {
    List<Entry> found = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
      for (Path path : stream) {
        found.add(new Entry(RawNames.nameOf(path), path));
      }
    }
    found.sort((a, b) -> compareCodePoints(a.name(), b.name()));
    this.directory = directory;
    this.entries = new ArrayDeque<>(found);
  }

  /** UTF-8 sorts as code points do, and String.compareTo does not. */
  private static int compareCodePoints(String a, String b) {
    for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return a.codePointAt(i) - b.codePointAt(i);
      }
    }
    return a.length() - b.length();
  }

  String name() {
    return directory.normalize().toString();
  }

  List<String> names() {
    return entries.stream().map(Entry::name).toList();
  }

  /** Takes up to {@code count} entries, each as its name and the type bits of its mode. */
  List<List<Object>> take(int count) throws IOException {
    List<List<Object>> taken = new ArrayList<>();
    while (taken.size() < count && !entries.isEmpty()) {
      Entry entry = entries.remove();
      try {
        taken.add(List.of(entry.name(), Status.typeOf(entry.path())));
      } catch (NoSuchFileException ignored) {
        // It was removed after the directory was read.
      }
    }
    return taken;
  }
}
