package dev.gyre.explore.disk;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The only way from a {@link ScratchDisk} to the disk beneath, and one that cannot write. It
 * remembers its answers, up to a limit, so that every run sees the same files and few make a system
 * call. Any thread may use it.
 */
public final class Snapshot {
  private static final long LARGEST_FILE_KEPT = 4L << 20;
  private static final long MOST_BYTES_KEPT = 64L << 20;
  private static final long BYTES_FOR_A_NAME = 500;

  private final Map<Path, Optional<Stat>> stats = new ConcurrentHashMap<>();
  private final Map<Path, List<Path>> listings = new ConcurrentHashMap<>();
  private final Map<Path, byte[]> contents = new ConcurrentHashMap<>();
  private final AtomicLong kept = new AtomicLong();

  final Path cwd;

  /** Its owner is whom the program runs as. */
  final Stat user;

  /** Takes the disk of {@code cwd}, an absolute path. */
  public Snapshot(Path cwd) {
    this.cwd = cwd;
    Stat process = tryStat(cwd.resolve("/proc/self/status"));
    Stat folder = process == null ? tryStat(cwd) : process;
    user = folder == null ? Stat.blank(0, 0, FileTime.fromMillis(0)) : folder;
  }

  private @Nullable Stat tryStat(Path path) {
    try {
      return stat(path);
    } catch (IOException hidden) {
      return null;
    }
  }

  /** Returns null if there is no such file. */
  @Nullable Stat stat(Path path) throws IOException {
    Optional<Stat> known = stats.get(path);
    if (known == null) {
      try {
        known = Optional.of(Stat.of(path));
      } catch (NoSuchFileException missing) {
        known = Optional.empty();
      }
      known = keep(stats, path, known, BYTES_FOR_A_NAME);
    }
    return known.orElse(null);
  }

  List<Path> names(Path directory) throws IOException {
    List<Path> known = listings.get(directory);
    if (known != null) {
      return known;
    }
    List<Path> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      entries.forEach(entry -> names.add(entry.getFileName()));
    }
    return keep(listings, directory, names, BYTES_FOR_A_NAME * names.size());
  }

  /** Returns whether a file is small enough to be read whole for a look at part of it. */
  static boolean isSmall(Stat file) {
    return file.size() <= LARGEST_FILE_KEPT;
  }

  /** The caller must not change the array. */
  byte[] bytes(Path file) throws IOException {
    byte[] known = contents.get(file);
    if (known != null) {
      return known;
    }
    byte[] bytes = Files.readAllBytes(file);
    return bytes.length > LARGEST_FILE_KEPT ? bytes : keep(contents, file, bytes, bytes.length);
  }

  private <T> T keep(Map<Path, T> answers, Path path, T answer, long size) {
    if (kept.get() + size > MOST_BYTES_KEPT) {
      return answer;
    }
    kept.addAndGet(size);
    T earlier = answers.putIfAbsent(path, answer);
    return earlier == null ? answer : earlier;
  }

  static FileChannel openToRead(Path file) throws IOException {
    return FileChannel.open(file, StandardOpenOption.READ);
  }

  static Path targetOf(Path link) throws IOException {
    return Files.readSymbolicLink(link);
  }

  static void checkAccess(Path path, AccessMode mode) throws IOException {
    path.getFileSystem().provider().checkAccess(path, mode);
  }

  static FileStore storeOf(Path path) throws IOException {
    return Files.getFileStore(path);
  }
}
