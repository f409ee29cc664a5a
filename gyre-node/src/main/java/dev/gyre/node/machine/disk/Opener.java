package dev.gyre.node.machine.disk;

import dev.gyre.os.Errno;
import dev.gyre.os.FileStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Opens and stats by path, where the path may name a descriptor, as {@code /dev/stdin} and {@code
 * /dev/fd/3} do. The kernel knows those names only for descriptors that are its own.
 */
public record Opener(Disk disk, Descriptors descriptors, Changes changes) {
  private static final List<String> STANDARD = List.of("/dev/stdin", "/dev/stdout", "/dev/stderr");
  private static final List<String> FOLDERS = List.of("/dev/fd/", "/proc/self/fd/");

  /** Returns the usual path of a descriptor. */
  static String nameOf(int number) {
    return number < STANDARD.size() ? STANDARD.get(number) : FOLDERS.get(0) + number;
  }

  public Descriptor open(Location at, OpenFlags flags, int mode) throws IOException {
    if (imitationAt(at) instanceof StandardStream standard) {
      return standard;
    }
    boolean isNew = changes.isHeard() && flags.creates() && !Files.exists(at.absolute());
    Descriptor file = disk.open(follow(at), flags, mode);
    if (isNew) {
      changes.renamed(at.absolute());
    } else if (flags.truncates()) {
      changes.modified(at.absolute());
    }
    return file;
  }

  public FileStatus stat(Location at, boolean follows) throws IOException {
    Imitation named = follows ? imitationAt(at) : null;
    return named != null ? named.status() : disk.stat(at, follows);
  }

  /** Returns where the disk has the file that {@code at} leads to. */
  public Location follow(Location at) throws IOException {
    Imitation named = imitationAt(at);
    return named == null || named instanceof StandardStream
        ? at
        : new Location(at.text(), named.locate());
  }

  private @Nullable Imitation imitationAt(Location at) throws IOException {
    int number = numberIn(at.text());
    if (number < 0) {
      return null;
    }
    Descriptor named = descriptors.find(number);
    if (named == null) {
      // It may be open all the same, as the JVM's.
      throw Errno.ENOENT.failure();
    }
    return named instanceof Imitation imitation ? imitation : null;
  }

  private static int numberIn(String path) {
    for (String folder : FOLDERS) {
      if (path.startsWith(folder) && path.substring(folder.length()).matches("[0-9]{1,9}")) {
        return Integer.parseInt(path.substring(folder.length()));
      }
    }
    return STANDARD.indexOf(path);
  }
}
