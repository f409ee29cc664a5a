package dev.gyre.explore.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.os.Errno;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds files by name, as a kernel does. An entry of the disk beneath joins the tree when it is
 * first looked up. Paths here are absolute paths of that disk's type.
 */
final class Tree {
  private static final int MOST_LINKS = 40;
  private static final int LONGEST_NAME = 255;
  private static final int LONGEST_PATH = 4_095;

  /** Every run looks for files that are not there, and nobody reads the stack of the answer. */
  private static final class Missing extends NoSuchFileException {
    private static final long serialVersionUID = 1;

    Missing(Path path) {
      super(path.toString());
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }

  /**
   * Where a path leads.
   *
   * @param parent null for the root
   * @param path with no link or dot in it
   * @param found null if the parent has no such entry
   */
  record Slot(@Nullable Slot parent, Path path, @Nullable Inode found) {
    Inode inode() throws NoSuchFileException {
      if (found == null) {
        throw new Missing(path);
      }
      return found;
    }

    Inode directory() throws IOException {
      if (parent == null) {
        throw Errno.EBUSY.failure();
      }
      return parent.inode();
    }

    void put(@Nullable Inode inode) throws IOException {
      directory().entries.put(path.getFileName(), Optional.ofNullable(inode));
    }
  }

  final Snapshot beneath;

  /** Stands for /proc/self/fd, by which an open file is found after it was moved. */
  final Inode openFiles =
      new Inode(null, Stat.blank(Stat.DIRECTORY | 0555, 0, FileTime.fromMillis(0)));

  private final Path openFilesPath;
  private final Map<Object, Inode> hardLinked = new HashMap<>();
  private @Nullable Slot root;

  Tree(Snapshot beneath) {
    this.beneath = beneath;
    openFilesPath = beneath.cwd.resolve("/proc/self/fd");
  }

  private Slot root() throws IOException {
    if (root == null) {
      Path path = requireNonNull(beneath.cwd.getRoot());
      root = new Slot(null, path, adopt(path));
    }
    return root;
  }

  /** Walks a path. Only its last name may be missing, and only that may be an unfollowed link. */
  Slot find(Path path, boolean followsLast) throws IOException {
    if (path.toString().getBytes(UTF_8).length > LONGEST_PATH) {
      throw Errno.ENAMETOOLONG.failure();
    }
    boolean isOpenFile = path.startsWith(openFilesPath);
    Slot at = isOpenFile ? new Slot(null, openFilesPath, openFiles) : root();
    ArrayDeque<Path> rest = new ArrayDeque<>();
    pushNames(path, isOpenFile ? openFilesPath.getNameCount() : 0, rest);
    int links = 0;
    while (!rest.isEmpty()) {
      Slot next = step(at, rest.pop());
      Inode found = next.found();
      if (found == null || !found.stat.isSymbolicLink() || (rest.isEmpty() && !followsLast)) {
        at = next;
      } else if (++links > MOST_LINKS) {
        throw Errno.ELOOP.failure();
      } else {
        Path target = found.target();
        pushNames(target, 0, rest);
        at = target.isAbsolute() ? root() : at;
      }
    }
    return at;
  }

  private static void pushNames(Path path, int from, ArrayDeque<Path> rest) {
    for (int i = path.getNameCount() - 1; i >= from; i--) {
      rest.push(path.getName(i));
    }
  }

  private Slot step(Slot at, Path name) throws IOException {
    Inode directory = at.inode();
    String text = name.toString();
    if (!directory.stat.isDirectory()) {
      throw Errno.ENOTDIR.failure();
    } else if (text.getBytes(UTF_8).length > LONGEST_NAME) {
      throw Errno.ENAMETOOLONG.failure();
    } else if (!directory.hasOriginalAccess) {
      checkAccess(at, AccessMode.EXECUTE);
    }
    if (text.equals(".") || text.equals("..")) {
      return text.equals(".") || at.parent() == null ? at : at.parent();
    }
    Optional<Inode> entry = directory.entries.get(name);
    if (entry == null) {
      Path origin = directory.origin;
      entry = Optional.ofNullable(origin == null ? null : adopt(origin.resolve(name)));
      directory.entries.put(name, entry);
    }
    return new Slot(at, at.path().resolve(name), entry.orElse(null));
  }

  private @Nullable Inode adopt(Path origin) throws IOException {
    Stat stat = beneath.stat(origin);
    if (stat == null) {
      return null;
    }
    return stat.isRegularFile() && stat.number("nlink") > 1
        ? hardLinked.computeIfAbsent(stat.fileKey(), key -> new Inode(origin, stat))
        : new Inode(origin, stat);
  }

  Set<Path> namesIn(Slot slot) throws IOException {
    Inode directory = slot.inode();
    if (!directory.stat.isDirectory()) {
      throw new NotDirectoryException(slot.path().toString());
    }
    Set<Path> names = new LinkedHashSet<>();
    if (directory.origin != null) {
      names.addAll(beneath.names(directory.origin));
    }
    for (Map.Entry<Path, Optional<Inode>> entry : directory.entries.entrySet()) {
      if (entry.getValue().isPresent()) {
        names.add(entry.getKey());
      } else {
        names.remove(entry.getKey());
      }
    }
    return names;
  }

  void checkAccess(Slot slot, AccessMode mode) throws IOException {
    Inode inode = slot.inode();
    if (inode.hasOriginalAccess) {
      Snapshot.checkAccess(requireNonNull(inode.origin), mode);
    } else if (!permits(inode.stat, mode)) {
      throw new AccessDeniedException(slot.path().toString());
    }
  }

  private boolean permits(Stat file, AccessMode mode) {
    int bits = file.number("mode");
    if (isSuperuser()) {
      return mode != AccessMode.EXECUTE || file.isDirectory() || (bits & 0111) != 0;
    }
    int wanted = mode == AccessMode.READ ? 4 : mode == AccessMode.WRITE ? 2 : 1;
    return (bits >> (isMine(file, "uid") ? 6 : isMine(file, "gid") ? 3 : 0) & wanted) != 0;
  }

  boolean isMine(Stat file, String id) {
    return file.number(id) == beneath.user.number(id);
  }

  boolean isSuperuser() {
    return beneath.user.number("uid") == 0;
  }
}
