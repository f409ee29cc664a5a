package dev.gyre.node.machine.disk;

import dev.gyre.os.FileStatus;
import dev.gyre.os.FileTimes;
import dev.gyre.os.PathCalls;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A program's files, with the behaviour of the system calls of the same names. Any thread may use
 * it. Where a call has {@code follows}, that says whether a link at the end stands for its target.
 */
public sealed interface Disk permits SystemDisk, PathDisk, GuardedDisk, ArchiveDisk {
  interface Change {
    void make(Descriptor file) throws IOException;
  }

  Descriptor open(Location at, OpenFlags flags, int mode) throws IOException;

  FileStatus stat(Location at, boolean follows) throws IOException;

  PathCalls.Space statfs(Location at) throws IOException;

  void access(Location at, int mode) throws IOException;

  String readlink(Location at) throws IOException;

  String realpath(Location at) throws IOException;

  List<PathCalls.Entry> list(Location at) throws IOException;

  void mkdir(Location at, int mode) throws IOException;

  void rmdir(Location at) throws IOException;

  void unlink(Location at) throws IOException;

  void rename(Location from, Location to) throws IOException;

  void link(Location existing, Location at) throws IOException;

  void symlink(String target, Location at) throws IOException;

  void chmod(Location at, int mode) throws IOException;

  void chown(Location at, int uid, int gid, boolean follows) throws IOException;

  void setTimes(Location at, FileTimes times, boolean follows) throws IOException;

  /** Changes an open file's mode, owner or times, which having opened it to read does not allow. */
  default void change(Descriptor file, Change change) throws IOException {
    change.make(file);
  }

  /**
   * Does the disk's part of a change of working directory, and returns the real path of the new.
   */
  Path enter(Location at) throws IOException;

  /** Returns where the working directory is now, given where it was last known to be. */
  Path cwd(Path known) throws IOException;
}
