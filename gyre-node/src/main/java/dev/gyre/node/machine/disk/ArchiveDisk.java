package dev.gyre.node.machine.disk;

import dev.gyre.os.Errno;
import dev.gyre.os.FileStatus;
import dev.gyre.os.FileTimes;
import dev.gyre.os.PathCalls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets a program read an archive. Changes, and all other paths, go to the rest of its disk. */
record ArchiveDisk(Archive archive, Disk rest) implements Disk {
  private static final int MAY_WRITE = 2;

  /** Returns an entry that exists, or null if the path is not the archive's. */
  private @Nullable Path find(Location at) throws IOException {
    Path entry = at.text().isEmpty() ? null : archive.entryAt(at.absolute());
    if (entry == null || Files.isDirectory(entry) || (Files.exists(entry) && !at.endsInSlash())) {
      return entry;
    }
    boolean isFileInTheWay = Files.exists(entry) || new Location("", entry).passesThroughFile();
    throw (isFileInTheWay ? Errno.ENOTDIR : Errno.ENOENT).failure();
  }

  @Override
  public Descriptor open(Location at, OpenFlags flags, int mode) throws IOException {
    Path entry = flags.changesFile() ? null : find(at);
    if (entry != null && flags.needsDirectory() && !Files.isDirectory(entry)) {
      throw Errno.ENOTDIR.failure();
    }
    return entry == null ? rest.open(at, flags, mode) : new ArchiveFile(at.absolute(), entry);
  }

  @Override
  public FileStatus stat(Location at, boolean follows) throws IOException {
    Path entry = find(at);
    return entry == null ? rest.stat(at, follows) : Status.read(entry);
  }

  @Override
  public void access(Location at, int mode) throws IOException {
    if (find(at) == null) {
      rest.access(at, mode);
    } else if ((mode & MAY_WRITE) != 0) {
      throw Errno.EROFS.failure();
    }
  }

  @Override
  public String readlink(Location at) throws IOException {
    if (find(at) != null) {
      throw Errno.EINVAL.failure();
    }
    return rest.readlink(at);
  }

  @Override
  public String realpath(Location at) throws IOException {
    return find(at) == null ? rest.realpath(at) : RawNames.textOf(at.absolute().normalize());
  }

  @Override
  public List<PathCalls.Entry> list(Location at) throws IOException {
    Path entry = find(at);
    if (entry == null) {
      return rest.list(at);
    } else if (!Files.isDirectory(entry)) {
      throw Errno.ENOTDIR.failure();
    }
    try (Stream<Path> entries = Files.list(entry)) {
      return entries.map(each -> new PathCalls.Entry(RawNames.nameOf(each), 0)).toList();
    }
  }

  @Override
  public PathCalls.Space statfs(Location at) throws IOException {
    return rest.statfs(at);
  }

  @Override
  public void mkdir(Location at, int mode) throws IOException {
    rest.mkdir(at, mode);
  }

  @Override
  public void rmdir(Location at) throws IOException {
    rest.rmdir(at);
  }

  @Override
  public void unlink(Location at) throws IOException {
    rest.unlink(at);
  }

  @Override
  public void rename(Location from, Location to) throws IOException {
    rest.rename(from, to);
  }

  @Override
  public void link(Location existing, Location at) throws IOException {
    rest.link(existing, at);
  }

  @Override
  public void symlink(String target, Location at) throws IOException {
    rest.symlink(target, at);
  }

  @Override
  public void chmod(Location at, int mode) throws IOException {
    rest.chmod(at, mode);
  }

  @Override
  public void chown(Location at, int uid, int gid, boolean follows) throws IOException {
    rest.chown(at, uid, gid, follows);
  }

  @Override
  public void setTimes(Location at, FileTimes times, boolean follows) throws IOException {
    rest.setTimes(at, times, follows);
  }

  @Override
  public void change(Descriptor file, Change change) throws IOException {
    rest.change(file, change);
  }

  @Override
  public Path enter(Location at) throws IOException {
    return rest.enter(at);
  }

  @Override
  public Path cwd(Path known) throws IOException {
    return rest.cwd(known);
  }
}
