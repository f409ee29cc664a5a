package dev.gyre.node.machine.disk;

import static java.util.Objects.requireNonNull;

import dev.gyre.os.FileStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Makes out what stat(2) would tell of a file that has only a Java path. */
final class Status {
  /** Java does not report a file's blocks, so they are reckoned from its size. */
  private static final long BLOCK = 4096;

  /** Named one by one, since "unix:*" also looks up the names of the owner and the group. */
  private static final String UNIX =
      "unix:dev,mode,nlink,uid,gid,rdev,ino,size,lastAccessTime,lastModifiedTime,ctime,creationTime";

  private Status() {}

  static BasicFileAttributes basic(Path path, LinkOption... options) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class, options);
  }

  static FileStatus read(Path path, LinkOption... options) throws IOException {
    if (Modes.supports(path, "unix")) {
      return ofUnix(Files.readAttributes(path, UNIX, options));
    }
    BasicFileAttributes attributes =
        Modes.supports(path, "posix")
            ? Files.readAttributes(path, PosixFileAttributes.class, options)
            : basic(path, options);
    return of(attributes, 1, attributes.size());
  }

  static FileStatus ofUnlinked(BasicFileAttributes attributes, long size) {
    return of(attributes, 0, size);
  }

  static FileStatus ofStream(boolean isTerminal) {
    int mode = (isTerminal ? FileStatus.CHARACTER_DEVICE : FileStatus.PIPE) | 0600;
    return new FileStatus(
        0, mode, 1, 0, 0, 0, BLOCK, 0, 0, 0, Collections.nCopies(4, Instant.EPOCH));
  }

  private static FileStatus ofUnix(Map<String, Object> unix) {
    List<Instant> times = new ArrayList<>();
    for (String name : List.of("lastAccessTime", "lastModifiedTime", "ctime", "creationTime")) {
      times.add(((FileTime) requireNonNull(unix.get(name))).toInstant());
    }
    int mode = (int) unsigned(unix, "mode");
    long size = unsigned(unix, "size");
    return new FileStatus(
        unsigned(unix, "dev"),
        mode,
        unsigned(unix, "nlink"),
        unsigned(unix, "uid"),
        unsigned(unix, "gid"),
        unsigned(unix, "rdev"),
        BLOCK,
        unsigned(unix, "ino"),
        size,
        blocksOf(mode, size),
        times);
  }

  private static long unsigned(Map<String, Object> unix, String name) {
    Object value = requireNonNull(unix.get(name));
    return value instanceof Integer small ? Integer.toUnsignedLong(small) : (Long) value;
  }

  private static FileStatus of(BasicFileAttributes file, long nlink, long size) {
    int usual = file.isRegularFile() ? 0644 : 0755;
    int permissions =
        file instanceof PosixFileAttributes posix ? Modes.toBits(posix.permissions()) : usual;
    long ino = Integer.toUnsignedLong(Objects.hashCode(file.fileKey()));
    FileTime modified = file.lastModifiedTime();
    List<Instant> times =
        Stream.of(file.lastAccessTime(), modified, modified, file.creationTime())
            .map(FileTime::toInstant)
            .toList();
    int mode = typeOf(file) | permissions;
    return new FileStatus(0, mode, nlink, 0, 0, 0, BLOCK, ino, size, blocksOf(mode, size), times);
  }

  private static long blocksOf(int mode, long size) {
    boolean isLink = (mode & FileStatus.LINK) == FileStatus.LINK;
    return isLink ? 0 : (size + BLOCK - 1) / BLOCK * (BLOCK / 512);
  }

  private static int typeOf(BasicFileAttributes file) {
    if (file.isRegularFile()) {
      return FileStatus.REGULAR;
    } else if (file.isDirectory()) {
      return FileStatus.DIRECTORY;
    }
    return file.isSymbolicLink() ? FileStatus.LINK : FileStatus.PIPE;
  }
}
