package dev.gyre.node.machine.disk;

import dev.gyre.os.Errno;
import dev.gyre.os.FileStatus;
import dev.gyre.os.FileTimes;
import dev.gyre.os.PathCalls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The machine's files, through the system calls themselves.
 *
 * @param ownsProcess whether the program's working directory is the process's. If not, each path is
 *     made absolute first.
 */
record SystemDisk(boolean ownsProcess, Umask umask) implements Disk {
  private static final int SEARCH = 1;
  private static final int ALL_BITS = 07777;

  /** Returns the path to hand to the kernel. */
  String name(Location at) {
    if (ownsProcess || at.text().isEmpty()) {
      return at.text();
    }
    return RawNames.textOf(at.absolute()) + (at.endsInSlash() ? "/" : "");
  }

  @Override
  public Descriptor open(Location at, OpenFlags flags, int mode) throws IOException {
    int withheld = flags.creates() ? umask.withheldFrom(mode) : 0;
    boolean needsMore = withheld != 0 && !Files.exists(at.absolute());
    int number = PathCalls.open(name(at), flags.bits(), umask.restrict(mode));
    SystemFile file = new SystemFile(number, at.absolute(), flags.appends());
    try {
      if (needsMore) {
        file.chmod((file.status().mode() | withheld) & ALL_BITS);
      }
      return file;
    } catch (IOException failure) {
      file.close();
      throw failure;
    }
  }

  @Override
  public FileStatus stat(Location at, boolean follows) throws IOException {
    return PathCalls.stat(name(at), follows);
  }

  @Override
  public PathCalls.Space statfs(Location at) throws IOException {
    return PathCalls.statfs(name(at));
  }

  @Override
  public void access(Location at, int mode) throws IOException {
    PathCalls.access(name(at), mode);
  }

  @Override
  public String readlink(Location at) throws IOException {
    return PathCalls.readlink(name(at));
  }

  @Override
  public String realpath(Location at) throws IOException {
    return PathCalls.realpath(name(at));
  }

  @Override
  public List<PathCalls.Entry> list(Location at) throws IOException {
    return PathCalls.list(name(at));
  }

  @Override
  public void mkdir(Location at, int mode) throws IOException {
    PathCalls.mkdir(name(at), umask.restrict(mode));
    int withheld = umask.withheldFrom(mode);
    if (withheld != 0) {
      chmod(at, (stat(at, true).mode() | withheld) & ALL_BITS);
    }
  }

  @Override
  public void rmdir(Location at) throws IOException {
    PathCalls.rmdir(name(at));
  }

  @Override
  public void unlink(Location at) throws IOException {
    PathCalls.unlink(name(at));
  }

  @Override
  public void rename(Location from, Location to) throws IOException {
    PathCalls.rename(name(from), name(to));
  }

  @Override
  public void link(Location existing, Location at) throws IOException {
    PathCalls.link(name(existing), name(at));
  }

  @Override
  public void symlink(String target, Location at) throws IOException {
    PathCalls.symlink(target, name(at));
  }

  @Override
  public void chmod(Location at, int mode) throws IOException {
    PathCalls.chmod(name(at), mode);
  }

  @Override
  public void chown(Location at, int uid, int gid, boolean follows) throws IOException {
    PathCalls.chown(name(at), uid, gid, follows);
  }

  @Override
  public void setTimes(Location at, FileTimes times, boolean follows) throws IOException {
    PathCalls.setTimes(name(at), times, follows);
  }

  @Override
  public Path enter(Location at) throws IOException {
    if (stat(at, true).type() != FileStatus.DIRECTORY) {
      throw Errno.ENOTDIR.failure();
    }
    Path real = RawNames.resolve(at.absolute(), realpath(at));
    if (ownsProcess) {
      PathCalls.chdir(name(at));
    } else {
      access(at, SEARCH);
    }
    return real;
  }

  @Override
  public Path cwd(Path known) throws IOException {
    return ownsProcess ? RawNames.resolve(known, PathCalls.cwd()) : known;
  }
}
