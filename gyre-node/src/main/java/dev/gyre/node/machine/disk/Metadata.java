package dev.gyre.node.machine.disk;

import dev.gyre.os.FileStatus;
import dev.gyre.os.FileTimes;
import dev.gyre.os.PathCalls;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and changes what a {@link PathDisk} keeps about a file, other than its contents. */
final class Metadata {
  private static final int UNCHANGED = -1;

  /** The magic numbers of statfs(2), by the names that Java reports. */
  private static final Map<String, Long> DISK_TYPES =
      Map.ofEntries(
          Map.entry("ext2", 0xEF53L),
          Map.entry("ext3", 0xEF53L),
          Map.entry("ext4", 0xEF53L),
          Map.entry("xfs", 0x58465342L),
          Map.entry("btrfs", 0x9123683EL),
          Map.entry("tmpfs", 0x01021994L),
          Map.entry("overlay", 0x794C7630L),
          Map.entry("nfs", 0x6969L),
          Map.entry("zfs", 0x2FC12FC1L),
          Map.entry("proc", 0x9FA0L));

  private Metadata() {}

  static void chown(Path path, int uid, int gid, LinkOption... options) throws IOException {
    FileStatus before = Status.read(path, options);
    if (uid != UNCHANGED && uid != (int) before.uid()) {
      Files.setAttribute(path, "unix:uid", uid, options);
    }
    if (gid != UNCHANGED && gid != (int) before.gid()) {
      Files.setAttribute(path, "unix:gid", gid, options);
    }
  }

  static void setTimes(Path path, FileTimes times, LinkOption... options) throws IOException {
    Files.getFileAttributeView(path, BasicFileAttributeView.class, options)
        .setTimes(toTime(times.modified()), toTime(times.accessed()), null);
  }

  private static @Nullable FileTime toTime(@Nullable Instant time) {
    return time == null ? null : FileTime.from(time);
  }

  static void access(Path path, int mode) throws IOException {
    List<AccessMode> wanted = new ArrayList<>();
    int bit = 1;
    for (AccessMode each : List.of(AccessMode.EXECUTE, AccessMode.WRITE, AccessMode.READ)) {
      if ((mode & bit) != 0) {
        wanted.add(each);
      }
      bit <<= 1;
    }
    path.getFileSystem().provider().checkAccess(path, wanted.toArray(new AccessMode[0]));
  }

  /** Java does not count a disk's inodes. */
  static PathCalls.Space statfs(Path path) throws IOException {
    FileStore store = Files.getFileStore(path);
    long block = Modes.supports(path, "unix") ? store.getBlockSize() : 4096;
    return new PathCalls.Space(
        DISK_TYPES.getOrDefault(store.type(), 0L),
        block,
        block,
        store.getTotalSpace() / block,
        store.getUnallocatedSpace() / block,
        store.getUsableSpace() / block,
        0,
        0);
  }
}
