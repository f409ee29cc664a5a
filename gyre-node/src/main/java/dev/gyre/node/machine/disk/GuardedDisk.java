package dev.gyre.node.machine.disk;

import dev.gyre.node.permissions.Clearance;
import dev.gyre.node.permissions.Denied;
import dev.gyre.node.permissions.FileGrants;
import dev.gyre.os.FileStatus;
import dev.gyre.os.FileTimes;
import dev.gyre.os.PathCalls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Holds each call on a disk to a program's grants. */
@SuppressWarnings("try") // A clearance is only held.
record GuardedDisk(Disk disk, FileGrants grants) implements Disk {
  private Clearance toRead(Location at, boolean follows) throws Denied {
    return Clearance.toUse(
        grants, each -> each.checkRead(at.absolute(), follows || at.endsInSlash()));
  }

  private Clearance toWrite(Location at, boolean follows) throws Denied {
    return Clearance.toUse(
        grants, each -> each.checkWrite(at.absolute(), follows || at.endsInSlash()));
  }

  private Clearance toMove(Location... entries) throws IOException {
    return Clearance.toMove(
        grants,
        each -> {
          for (Location at : entries) {
            each.checkWrite(at.absolute(), at.endsInSlash());
          }
        });
  }

  @Override
  public Descriptor open(Location at, OpenFlags flags, int mode) throws IOException {
    try (Clearance unused = flags.changesFile() ? toWrite(at, true) : toRead(at, true)) {
      return disk.open(at, flags, mode);
    }
  }

  @Override
  public FileStatus stat(Location at, boolean follows) throws IOException {
    try (Clearance unused = toRead(at, follows)) {
      return disk.stat(at, follows);
    }
  }

  @Override
  public PathCalls.Space statfs(Location at) throws IOException {
    try (Clearance unused = toRead(at, true)) {
      return disk.statfs(at);
    }
  }

  @Override
  public void access(Location at, int mode) throws IOException {
    try (Clearance unused = toRead(at, true)) {
      disk.access(at, mode);
    }
  }

  @Override
  public String readlink(Location at) throws IOException {
    try (Clearance unused = toRead(at, false)) {
      return disk.readlink(at);
    }
  }

  @Override
  public String realpath(Location at) throws IOException {
    try (Clearance unused = toRead(at, true)) {
      return disk.realpath(at);
    }
  }

  @Override
  public List<PathCalls.Entry> list(Location at) throws IOException {
    try (Clearance unused = toRead(at, true)) {
      return disk.list(at);
    }
  }

  @Override
  public void mkdir(Location at, int mode) throws IOException {
    try (Clearance unused = toWrite(at, true)) {
      disk.mkdir(at, mode);
    }
  }

  @Override
  public void rmdir(Location at) throws IOException {
    try (Clearance unused = toWrite(at, false)) {
      disk.rmdir(at);
    }
  }

  @Override
  public void unlink(Location at) throws IOException {
    try (Clearance unused = toWrite(at, false)) {
      // Whether it removes a link, and so is a move, is certain only while the path is held.
      if (!Files.isSymbolicLink(at.absolute())) {
        disk.unlink(at);
        return;
      }
    }
    try (Clearance unused = toMove(at)) {
      disk.unlink(at);
    }
  }

  @Override
  public void rename(Location from, Location to) throws IOException {
    try (Clearance unused = toMove(from, to)) {
      disk.rename(from, to);
    }
  }

  @Override
  public void link(Location existing, Location at) throws Denied {
    throw FileGrants.noLinks();
  }

  @Override
  public void symlink(String target, Location at) throws Denied {
    throw FileGrants.noLinks();
  }

  @Override
  public void chmod(Location at, int mode) throws IOException {
    try (Clearance unused = toWrite(at, true)) {
      disk.chmod(at, mode);
    }
  }

  @Override
  public void chown(Location at, int uid, int gid, boolean follows) throws IOException {
    try (Clearance unused = toWrite(at, follows)) {
      disk.chown(at, uid, gid, follows);
    }
  }

  @Override
  public void setTimes(Location at, FileTimes times, boolean follows) throws IOException {
    try (Clearance unused = toWrite(at, follows)) {
      disk.setTimes(at, times, follows);
    }
  }

  @Override
  public void change(Descriptor file, Change change) throws IOException {
    try (Clearance unused = toWrite(new Location("", file.locate()), true)) {
      disk.change(file, change);
    }
  }

  @Override
  public Path enter(Location at) throws IOException {
    try (Clearance unused = toRead(at, true)) {
      return disk.enter(at);
    }
  }

  @Override
  public Path cwd(Path known) throws IOException {
    return disk.cwd(known);
  }
}
