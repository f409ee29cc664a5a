package dev.gyre.node.machine.disk;

import dev.gyre.loop.EventLoop;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.host.Program;
import dev.gyre.node.permissions.FileGrants;
import dev.gyre.node.permissions.Permissions;
import dev.gyre.node.permissions.Quota;
import dev.gyre.os.Linux;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a process has of its file system: a disk, a working directory and open descriptors. */
public final class Storage {
  private static final int STANDARD = 3;

  /** Far above any number that the system gives out. */
  private static final int BEYOND_THE_SYSTEMS = 1 << 30;

  private final Program program;
  private final Optional<FileGrants> grants;
  private final Quota quota;
  private final boolean ownsProcess;
  private final List<Integer> inherited;
  private final boolean hearsOthers;
  private final @Nullable Archive archive;
  private volatile Path cwd;
  private @Nullable Parts parts;

  /** What a program needs for file calls of its own. One that only loads modules has none. */
  private record Parts(Umask umask, Disk bare, Opener opener) {}

  /**
   * Opens the file system of the program's working directory.
   *
   * @param inherited the descriptors that the program starts with
   * @param hearsOthers whether a watch may hear of changes that other processes make
   */
  public Storage(
      Program program,
      Permissions permissions,
      boolean ownsProcess,
      List<Integer> inherited,
      boolean hearsOthers) {
    this.program = program;
    this.grants = permissions.files();
    this.quota = permissions.quotas().files();
    this.ownsProcess = ownsProcess;
    this.inherited = inherited;
    this.hearsOthers = hearsOthers;
    cwd = program.cwd();
    List<Path> modules = grants.isPresent() ? grants.get().modules() : List.of();
    archive = modules.isEmpty() ? null : Archive.open(modules.get(0));
  }

  /** Returns whether a change outlasts the program. */
  public boolean isReal() {
    return program.cwd().getFileSystem().equals(FileSystems.getDefault());
  }

  private synchronized Parts parts() {
    if (parts == null) {
      boolean isSystem = isReal() && Linux.IS_HERE;
      Umask umask = new Umask(cwd.getFileSystem(), ownsProcess && Linux.IS_HERE);
      Disk bare = isSystem ? new SystemDisk(ownsProcess, umask) : new PathDisk(umask);
      Disk disk = grants.isPresent() ? new GuardedDisk(bare, grants.get()) : bare;
      disk = archive == null ? disk : new ArchiveDisk(archive, disk);
      Descriptors descriptors = new Descriptors(isSystem ? BEYOND_THE_SYSTEMS : STANDARD, quota);
      inherited.forEach(number -> inherit(number, descriptors));
      parts = new Parts(umask, bare, new Opener(disk, descriptors, new Changes()));
    }
    return parts;
  }

  private void inherit(int number, Descriptors descriptors) {
    Path path = cwd.resolve(Opener.nameOf(number));
    try {
      descriptors.inherit(
          number,
          ownsProcess && Linux.IS_HERE
              ? new SystemFile(number, path, true)
              : new StandardStream(program.stdio(), number, path));
    } catch (IOException closed) {
      // Then it is as closed to the program.
    }
  }

  /** Returns the disk and the descriptors, held to the program's grants. */
  public Opener opener() {
    return parts().opener();
  }

  public Umask umask() {
    return parts().umask();
  }

  public ModuleFiles modules() {
    return new ModuleFiles(this, grants, archive);
  }

  /** Returns what one of the program's descriptors gives, for any thread to read. */
  public InputStream input(int fd) {
    return new DescriptorInput(opener().descriptors(), fd);
  }

  /** Makes a descriptor of the system's one of the program's, and returns its number there. */
  public int adopt(int number) throws IOException {
    Path path = cwd.resolve(Opener.nameOf(number));
    return opener().descriptors().add(new SystemFile(number, path, true));
  }

  /** Closes a descriptor, unless the program has done so. */
  public void release(int fd, Descriptor descriptor) {
    Descriptors descriptors = opener().descriptors();
    try {
      if (descriptor.equals(descriptors.find(fd))) {
        descriptors.remove(fd).close();
      }
    } catch (IOException ignored) {
      // It is gone either way.
    }
  }

  /** The one place where a string of the program's becomes a path. */
  public Location locate(String text) {
    return new Location(text, RawNames.resolve(cwd, text));
  }

  /** Returns the working directory as it was last known. */
  public Path cwd() {
    return cwd;
  }

  /** Asks where the working directory is now, which fails if it was removed. */
  public Path findCwd() throws IOException {
    cwd = opener().disk().cwd(cwd);
    return cwd;
  }

  public void enter(Location directory) throws IOException {
    cwd = opener().disk().enter(directory);
  }

  /** The working directory moves with whatever it is in. */
  public void rename(Location from, Location to) throws IOException {
    opener().disk().rename(from, to);
    Path moved = from.absolute().normalize();
    Path known = cwd;
    if (known.startsWith(moved)) {
      cwd = to.absolute().resolve(moved.relativize(known)).normalize();
    }
    opener().changes().renamed(from.absolute());
    opener().changes().renamed(to.absolute());
  }

  /** Makes a watch, to add to a {@link #openWatchSource source}. */
  public Watch watch(EventLoop loop, Location at, Callback listener) throws IOException {
    Path real = RawNames.resolve(at.absolute(), opener().disk().realpath(at));
    return new Watch(loop, at, real, listener);
  }

  public WatchSource openWatchSource() throws IOException {
    if (!hearsOthers || !isReal()) {
      return new OwnChanges(opener().changes());
    }
    return parts().bare() instanceof SystemDisk system
        ? KernelChanges.start(system)
        : SystemChanges.start(cwd.getFileSystem());
  }

  /** Closes the descriptors that the program left open. */
  public synchronized void close() {
    if (parts != null) {
      parts.opener().descriptors().closeAll();
    }
    if (archive != null) {
      archive.close();
    }
  }
}
