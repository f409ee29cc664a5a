package dev.gyre.node.machine.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gyre.os.Errno;
import dev.gyre.os.FileStatus;
import dev.gyre.os.FileTimes;
import dev.gyre.os.PathCalls;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The files of any {@link java.nio.file.FileSystem}, held to the rules of the system calls: a disk
 * in memory, or the real one on a system other than Linux.
 */
final class PathDisk implements Disk {
  private record Link(Object file, Path target) {}

  private final Modes modes;

  /** The words of the links made here that a {@link Path} cannot keep, such as a last slash. */
  private final Map<Link, String> exactTargets = new ConcurrentHashMap<>();

  PathDisk(Umask umask) {
    modes = new Modes(umask);
  }

  private static LinkOption[] links(boolean follows) {
    return follows ? new LinkOption[0] : new LinkOption[] {NOFOLLOW_LINKS};
  }

  @Override
  public Descriptor open(Location at, OpenFlags flags, int mode) throws IOException {
    return new ChannelOpener(modes).open(at, flags, mode);
  }

  @Override
  public FileStatus stat(Location at, boolean follows) throws IOException {
    return Status.read(at.path(), links(follows || at.endsInSlash()));
  }

  @Override
  public PathCalls.Space statfs(Location at) throws IOException {
    return Metadata.statfs(at.path());
  }

  @Override
  public void access(Location at, int mode) throws IOException {
    Metadata.access(at.path(), mode);
  }

  @Override
  public String readlink(Location at) throws IOException {
    Path target = Files.readSymbolicLink(at.entry());
    String exact = exactTargets.get(linkAt(at.entry(), target));
    return exact != null ? exact : target.toString();
  }

  private static Link linkAt(Path path, Path target) throws IOException {
    return new Link(Status.read(path, NOFOLLOW_LINKS).ino(), target);
  }

  @Override
  public String realpath(Location at) throws IOException {
    return RawNames.textOf(at.path().toRealPath());
  }

  @Override
  public List<PathCalls.Entry> list(Location at) throws IOException {
    List<PathCalls.Entry> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(at.path())) {
      stream.forEach(path -> entries.add(new PathCalls.Entry(RawNames.nameOf(path), 0)));
    }
    return entries;
  }

  @Override
  public void mkdir(Location at, int mode) throws IOException {
    // To mkdir, a file is in the way whether or not a slash follows its name.
    Path path = at.endsInSlash() ? at.absolute() : at.path();
    Files.createDirectory(path, modes.forCreating(path, mode));
    modes.finishCreating(path, mode & 01777);
  }

  @Override
  public void rmdir(Location at) throws IOException {
    if (!isDirectory(at.path())) {
      throw Errno.ENOTDIR.failure();
    }
    Files.delete(at.path());
  }

  @Override
  public void unlink(Location at) throws IOException {
    if (isDirectory(at.path())) {
      throw Errno.EISDIR.failure();
    } else if (at.endsInSlash()) {
      throw Errno.ENOTDIR.failure();
    }
    Files.delete(at.absolute());
  }

  @Override
  public void rename(Location from, Location to) throws IOException {
    Path source = from.path();
    Path target = to.path();
    Path sourceFolder = folderOf(source);
    Path targetFolder = folderOf(target);
    boolean movesDirectory = isDirectory(source);
    if (targetFolder.startsWith(sourceFolder.resolve(source.getFileName()))) {
      throw Errno.EINVAL.failure();
    } else if (sourceFolder.startsWith(targetFolder.resolve(target.getFileName()))) {
      throw Errno.ENOTEMPTY.failure();
    }
    if (!movesDirectory && (from.endsInSlash() || to.endsInSlash())) {
      throw Errno.ENOTDIR.failure();
    }
    if (Files.exists(target, NOFOLLOW_LINKS) && isDirectory(target) != movesDirectory) {
      throw (movesDirectory ? Errno.ENOTDIR : Errno.EISDIR).failure();
    }
    Files.move(source, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
  }

  @Override
  public void link(Location existing, Location at) throws IOException {
    Path file = existing.entry();
    Path link = at.newFile();
    if (isDirectory(file)) {
      folderOf(link);
      throw (Files.exists(link, NOFOLLOW_LINKS) ? Errno.EEXIST : Errno.EPERM).failure();
    }
    Files.createLink(link, file);
  }

  @Override
  public void symlink(String text, Location at) throws IOException {
    Path link = at.newFile();
    if (text.isEmpty()) {
      throw Errno.ENOENT.failure();
    }
    Path target = RawNames.resolve(link.getFileSystem().getPath(""), text);
    Files.createSymbolicLink(link, target);
    if (!target.toString().equals(text)) {
      exactTargets.put(linkAt(link, target), text);
    }
  }

  @Override
  public void chmod(Location at, int mode) throws IOException {
    Modes.set(at.path(), mode);
  }

  @Override
  public void chown(Location at, int uid, int gid, boolean follows) throws IOException {
    Metadata.chown(at.entry(), uid, gid, links(follows));
  }

  @Override
  public void setTimes(Location at, FileTimes times, boolean follows) throws IOException {
    Metadata.setTimes(at.entry(), times, links(follows));
  }

  @Override
  public Path enter(Location at) throws IOException {
    Path path = at.path();
    if (!Status.basic(path).isDirectory()) {
      throw Errno.ENOTDIR.failure();
    }
    path.getFileSystem().provider().checkAccess(path, AccessMode.EXECUTE);
    return path.toRealPath();
  }

  @Override
  public Path cwd(Path known) throws IOException {
    Status.basic(known);
    return known;
  }

  /** Returns the real path of the directory that holds an entry, or would. */
  private static Path folderOf(Path entry) throws IOException {
    Path folder = entry.getParent();
    if (folder == null) {
      throw Errno.EBUSY.failure();
    } else if (!Status.basic(folder).isDirectory()) {
      throw Errno.ENOTDIR.failure();
    }
    return folder.toRealPath();
  }

  private static boolean isDirectory(Path path) throws IOException {
    return Status.basic(path, NOFOLLOW_LINKS).isDirectory();
  }
}
