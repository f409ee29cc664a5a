package dev.gyre.node.machine.disk;

import dev.gyre.os.Errno;
import dev.gyre.os.FileStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which file a descriptor is open on. Java has no fstat or fchmod, so those calls need a path, and
 * the file may have been moved or deleted since it was opened.
 */
record Identity(Path path, BasicFileAttributes atOpen) {
  Path locate() throws IOException {
    return find().orElseThrow(Errno.ENOENT::failure);
  }

  /** A file that no path leads to is described as it was when opened. */
  FileStatus status(long size) throws IOException {
    Optional<Path> found = find();
    return found.isPresent() ? Status.read(found.get()) : Status.ofUnlinked(atOpen, size);
  }

  private Optional<Path> find() throws IOException {
    if (isAt(path)) {
      return Optional.of(path);
    }
    // Linux has a link to each open file, wherever it is now.
    Path open = path.getFileSystem().getPath("/proc/self/fd");
    if (!Files.isDirectory(open)) {
      return Optional.empty();
    }
    try (Stream<Path> links = Files.list(open)) {
      return links.filter(this::isAt).findFirst();
    }
  }

  private boolean isAt(Path candidate) {
    try {
      return Objects.equals(Status.basic(candidate).fileKey(), atOpen.fileKey());
    } catch (IOException gone) {
      return false;
    }
  }
}
