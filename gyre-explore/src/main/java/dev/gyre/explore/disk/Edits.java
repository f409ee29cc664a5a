package dev.gyre.explore.disk;

import static java.util.Objects.requireNonNull;

import dev.gyre.explore.disk.Tree.Slot;
import dev.gyre.os.Errno;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Every change to a {@link Tree}, by the rules of the system calls. */
final class Edits {
  private static final int SET_GROUP = 02000;
  private static final long DIRECTORY_SIZE = 4096;

  /** Above any number that a real disk is likely to use, and exact in JavaScript. */
  private static final long FIRST_INODE = 1L << 52;

  private final Tree tree;
  private final LongFunction<Instant> clock;
  private final Map<Path, Integer> timesCreated = new HashMap<>();
  boolean madeAny;

  Edits(Tree tree, LongFunction<Instant> clock) {
    this.tree = tree;
    this.clock = clock;
  }

  /** The new file's number follows from its path, so it is the same in whatever order. */
  Inode create(Slot slot, int mode) throws IOException {
    checkFree(slot);
    long generation = timesCreated.merge(slot.path(), 1, Integer::sum);
    long ino = FIRST_INODE + (hash(slot.path().toString()) * 31 + generation) % FIRST_INODE;
    // A directory with this bit hands its group to what is made in it, and the bit to directories.
    Stat parent = slot.directory().stat;
    int handedDown = parent.number("mode") & SET_GROUP;
    boolean isDirectory = (mode & Stat.TYPE) == Stat.DIRECTORY;
    Stat stat =
        Stat.blank(isDirectory ? mode | handedDown : mode, ino, FileTime.from(clock.apply(ino)))
            .with("dev", parent.get("dev"))
            .with("uid", tree.beneath.user.get("uid"))
            .with("gid", (handedDown == 0 ? tree.beneath.user : parent).get("gid"));
    Inode inode =
        new Inode(
            null, stat.isDirectory() ? stat.with("size", DIRECTORY_SIZE).with("nlink", 2) : stat);
    attach(slot, inode);
    return inode;
  }

  private static long hash(String text) {
    long sum = text.chars().asLongStream().reduce(0, (part, c) -> part * 0x100000001B3L + c);
    return (sum * 0x9E3779B97F4A7C15L) >>> 8;
  }

  void symlink(Slot slot, Path target) throws IOException {
    Inode link = create(slot, Stat.LINK | 0777);
    link.linkTarget = target;
    link.stat = link.stat.with("size", (long) target.toString().length());
  }

  void link(Slot slot, Slot existing) throws IOException {
    Inode inode = existing.inode();
    checkFree(slot);
    checkSameDevice(existing, slot);
    countLinks(inode, 1);
    attach(slot, inode);
  }

  void delete(Slot slot) throws IOException {
    Inode inode = slot.inode();
    checkMayChange(slot);
    if (inode.stat.isDirectory() && !tree.namesIn(slot).isEmpty()) {
      throw new DirectoryNotEmptyException(slot.path().toString());
    }
    countLinks(inode, -1);
    detach(slot);
  }

  void rename(Slot from, Slot to) throws IOException {
    Inode inode = from.inode();
    if (inode.equals(to.found())) {
      return;
    } else if (to.path().startsWith(from.path())) {
      throw Errno.EINVAL.failure();
    }
    checkSameDevice(from, to);
    checkMayChange(from);
    checkMayChange(to);
    if (to.found() != null) {
      delete(to);
    }
    detach(from);
    attach(to, inode);
    noteChange(inode, false);
  }

  /** Sets the mode, the uid or the gid. */
  void setAccess(Slot slot, String name, int value) throws IOException {
    Inode inode = checkOwner(slot, name.equals("uid"));
    inode.stat = inode.stat.with(name, name.equals("mode") ? inode.stat.type() | value : value);
    inode.hasOriginalAccess = false;
    noteChange(inode, false);
  }

  void setTime(Slot slot, String name, @Nullable FileTime time) throws IOException {
    if (time != null) {
      Inode inode = checkOwner(slot, false);
      inode.stat = inode.stat.with(name, time);
      noteChange(inode, false);
    }
  }

  void noteChange(Inode inode, boolean ofContents) {
    madeAny = true;
    FileTime now = FileTime.from(clock.apply((Long) inode.stat.get("ino") * 31 + ++inode.changes));
    Stat changed = inode.stat.with(Stat.CHANGED, now);
    inode.stat = ofContents ? changed.with(Stat.MODIFIED, now) : changed;
  }

  private void attach(Slot slot, Inode inode) throws IOException {
    slot.put(inode);
    noteEntry(slot.directory(), inode, 1);
  }

  private void detach(Slot slot) throws IOException {
    slot.put(null);
    noteEntry(slot.directory(), slot.inode(), -1);
  }

  private void noteEntry(Inode directory, Inode entry, int added) {
    if (entry.stat.isDirectory()) {
      countLinks(directory, added);
    }
    noteChange(directory, true);
  }

  private static void countLinks(Inode inode, int added) {
    inode.stat = inode.stat.with("nlink", Math.max(0, inode.stat.number("nlink") + added));
  }

  private void checkFree(Slot slot) throws IOException {
    if (slot.found() != null) {
      throw new FileAlreadyExistsException(slot.path().toString());
    }
    checkMayChange(slot);
  }

  private void checkMayChange(Slot slot) throws IOException {
    if (slot.parent() == null) {
      throw Errno.EBUSY.failure();
    }
    tree.checkAccess(requireNonNull(slot.parent()), AccessMode.WRITE);
  }

  private static void checkSameDevice(Slot from, Slot to) throws IOException {
    if (!from.directory().stat.get("dev").equals(to.directory().stat.get("dev"))) {
      throw Errno.EXDEV.failure();
    }
  }

  private Inode checkOwner(Slot slot, boolean needsSuperuser) throws IOException {
    Inode inode = slot.inode();
    if (!tree.isSuperuser() && (needsSuperuser || !tree.isMine(inode.stat, "uid"))) {
      throw Errno.EPERM.failure();
    }
    return inode;
  }
}
