package dev.gyre.node.fs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.math.BigInteger;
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

/**
 * What stat(2) tells of a file.
 *
 * @param times of access, modification, change and birth
 */
record Status(
    long dev,
    int mode,
    long nlink,
    long uid,
    long gid,
    long rdev,
    long ino,
    long size,
    List<FileTime> times) {
  private static final int TYPE = 0170000;
  private static final int PIPE = 0010000;
  private static final int CHARACTER_DEVICE = 0020000;
  private static final int DIRECTORY = 0040000;
  private static final int REGULAR = 0100000;
  private static final int LINK = 0120000;

  /** Java does not report a file's blocks, so they are reckoned from its size. */
  private static final long BLOCK = 4096;

  /** Named one by one, since "unix:*" also looks up the names of the owner and the group. */
  private static final String UNIX =
      "unix:dev,mode,nlink,uid,gid,rdev,ino,size,lastAccessTime,lastModifiedTime,ctime,creationTime";

  static BasicFileAttributes basic(Path path, LinkOption... options) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class, options);
  }

  static Status read(Path path, LinkOption... options) throws IOException {
    if (Modes.supports(path, "unix")) {
      return ofUnix(Files.readAttributes(path, UNIX, options));
    }
    BasicFileAttributes attributes =
        Modes.supports(path, "posix")
            ? Files.readAttributes(path, PosixFileAttributes.class, options)
            : basic(path, options);
    return of(attributes, 1, attributes.size());
  }

  static Status ofUnlinked(BasicFileAttributes attributes, long size) {
    return of(attributes, 0, size);
  }

  static Status ofStream(boolean isTerminal) {
    int mode = (isTerminal ? CHARACTER_DEVICE : PIPE) | 0600;
    return new Status(0, mode, 1, 0, 0, 0, 0, 0, Collections.nCopies(4, FileTime.fromMillis(0)));
  }

  private static Status ofUnix(Map<String, Object> unix) {
    List<FileTime> times = new ArrayList<>();
    for (String name : List.of("lastAccessTime", "lastModifiedTime", "ctime", "creationTime")) {
      times.add((FileTime) requireNonNull(unix.get(name)));
    }
    return new Status(
        unsigned(unix, "dev"),
        (int) unsigned(unix, "mode"),
        unsigned(unix, "nlink"),
        unsigned(unix, "uid"),
        unsigned(unix, "gid"),
        unsigned(unix, "rdev"),
        unsigned(unix, "ino"),
        unsigned(unix, "size"),
        times);
  }

  private static long unsigned(Map<String, Object> unix, String name) {
    Object value = requireNonNull(unix.get(name));
    return value instanceof Integer small ? Integer.toUnsignedLong(small) : (Long) value;
  }

  private static Status of(BasicFileAttributes file, long nlink, long size) {
    int usual = file.isRegularFile() ? 0644 : 0755;
    int permissions =
        file instanceof PosixFileAttributes posix ? Modes.toBits(posix.permissions()) : usual;
    long ino = Integer.toUnsignedLong(Objects.hashCode(file.fileKey()));
    FileTime modified = file.lastModifiedTime();
    List<FileTime> times = List.of(file.lastAccessTime(), modified, modified, file.creationTime());
    return new Status(0, typeOf(file) | permissions, nlink, 0, 0, 0, ino, size, times);
  }

  private static int typeOf(BasicFileAttributes file) {
    if (file.isRegularFile()) {
      return REGULAR;
    } else if (file.isDirectory()) {
      return DIRECTORY;
    }
    return file.isSymbolicLink() ? LINK : PIPE;
  }

  /** Returns the type bits of an entry's mode, more cheaply than {@link #read}. */
  static int typeOf(Path entry) throws IOException {
    BasicFileAttributes file = basic(entry, LinkOption.NOFOLLOW_LINKS);
    return file.isOther() ? read(entry, LinkOption.NOFOLLOW_LINKS).mode() & TYPE : typeOf(file);
  }

  /** Returns the fields of {@code fs.Stats} in order. Times are in ms, or as BigInts in ns. */
  List<Object> toJs(boolean bigint) {
    long blocks = (mode & TYPE) == LINK ? 0 : (size + BLOCK - 1) / BLOCK * (BLOCK / 512);
    List<Object> fields = toJs(bigint, dev, mode, nlink, uid, gid, rdev, BLOCK, ino, size, blocks);
    for (FileTime time : times) {
      Instant at = time.toInstant();
      fields.add(bigint ? nanos(at) : (Object) (at.getEpochSecond() * 1e3 + at.getNano() / 1e6));
    }
    return fields;
  }

  static List<Object> toJs(boolean bigint, long... numbers) {
    List<Object> fields = new ArrayList<>();
    for (long number : numbers) {
      fields.add(bigint ? BigInteger.valueOf(number) : (Object) number);
    }
    return fields;
  }

  private static BigInteger nanos(Instant at) {
    return BigInteger.valueOf(at.getEpochSecond())
        .multiply(BigInteger.valueOf(1_000_000_000))
        .add(BigInteger.valueOf(at.getNano()));
  }
}
