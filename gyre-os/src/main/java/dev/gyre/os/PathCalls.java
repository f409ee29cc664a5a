package dev.gyre.os;

import com.sun.jna.LastErrorException;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The calls that name a file by its path, which is a string as {@link Names} describes. */
public final class PathCalls {
  /**
   * An entry of a directory.
   *
   * @param type as {@link FileStatus#type}, or 0 where only a stat can tell
   */
  public record Entry(String name, int type) {}

  /** What statfs(2) tells of a disk. */
  public record Space(
      long type,
      long blockSize,
      long fragmentSize,
      long blocks,
      long freeBlocks,
      long availableBlocks,
      long files,
      long freeFiles) {}

  private static final int HERE = -100;
  private static final int NO_FOLLOW = 0x100;
  private static final int CREATE_OR_TRUNCATE = 0x40 | 0x200;
  private static final int CLOSE_ON_EXEC = 0x80000;
  private static final int LONGEST_PATH = 4096;

  private PathCalls() {}

  /** Returns a new descriptor. The flags have the values of x86-64 on every processor. */
  public static int open(String path, int flags, int mode) throws SystemException {
    byte[] name = Names.terminated(path);
    int own = (Linux.IS_ARM ? forArm(flags) : flags) | CLOSE_ON_EXEC;
    if ((flags & CREATE_OR_TRUNCATE) != 0) {
      Headroom.check();
    }
    int fd = (int) Libc.call(() -> Libc.open(name, own, mode));
    if (Headroom.isKept(fd)) {
      Libc.close(fd);
      throw Errno.EMFILE.failure();
    }
    return fd;
  }

  /** Arm swaps O_DIRECT with O_DIRECTORY, and O_LARGEFILE with O_NOFOLLOW. */
  private static int forArm(int flags) {
    return (flags & ~0x3C000) | (flags & 0xC000) << 2 | (flags & 0x30000) >> 2;
  }

  public static FileStatus stat(String path, boolean follows) throws SystemException {
    return FileStatus.read(HERE, Names.terminated(path), follows ? 0 : NO_FOLLOW);
  }

  public static Space statfs(String path) throws SystemException {
    byte[] name = Names.terminated(path);
    ByteBuffer disk = Libc.struct(120);
    Libc.call(() -> Libc.statfs(name, Libc.bytesOf(disk)));
    return new Space(
        disk.getLong(0),
        disk.getLong(8),
        disk.getLong(72),
        disk.getLong(16),
        disk.getLong(24),
        disk.getLong(32),
        disk.getLong(40),
        disk.getLong(48));
  }

  public static void access(String path, int mode) throws SystemException {
    byte[] name = Names.terminated(path);
    Libc.call(() -> Libc.access(name, mode));
  }

  public static String readlink(String path) throws SystemException {
    byte[] name = Names.terminated(path);
    byte[] target = new byte[LONGEST_PATH];
    long length = Libc.call(() -> Libc.readlink(name, target, target.length));
    return Names.decode(target, 0, (int) length);
  }

  public static String realpath(String path) throws SystemException {
    byte[] real = new byte[LONGEST_PATH];
    nonNull(Libc.realpath(Names.terminated(path), real));
    return Names.decodeTerminated(real, 0);
  }

  /** Returns a directory's entries but for the two dots, in the system's order. */
  public static List<Entry> list(String path) throws SystemException {
    long directory = nonNull(Libc.opendir(Names.terminated(path)));
    try {
      List<Entry> entries = new ArrayList<>();
      for (long entry = Libc.readdir(directory); entry != 0; entry = Libc.readdir(directory)) {
        String name = Libc.nameAt(entry + 19);
        if (!name.equals(".") && !name.equals("..")) {
          entries.add(new Entry(name, new Pointer(entry).getByte(18) << 12));
        }
      }
      return entries;
    } catch (LastErrorException failure) {
      throw Errno.numbered(failure.getErrorCode()).failure();
    } finally {
      Libc.closedir(directory);
    }
  }

  public static void mkdir(String path, int mode) throws SystemException {
    byte[] name = Names.terminated(path);
    Libc.call(() -> Libc.mkdir(name, mode));
  }

  public static void rmdir(String path) throws SystemException {
    byte[] name = Names.terminated(path);
    Libc.call(() -> Libc.rmdir(name));
  }

  public static void unlink(String path) throws SystemException {
    byte[] name = Names.terminated(path);
    Libc.call(() -> Libc.unlink(name));
  }

  public static void rename(String from, String to) throws SystemException {
    byte[] old = Names.terminated(from);
    byte[] name = Names.terminated(to);
    Libc.call(() -> Libc.rename(old, name));
  }

  public static void link(String existing, String path) throws SystemException {
    byte[] old = Names.terminated(existing);
    byte[] name = Names.terminated(path);
    Libc.call(() -> Libc.link(old, name));
  }

  public static void symlink(String target, String path) throws SystemException {
    byte[] text = Names.terminated(target);
    byte[] name = Names.terminated(path);
    Libc.call(() -> Libc.symlink(text, name));
  }

  public static void chmod(String path, int mode) throws SystemException {
    byte[] name = Names.terminated(path);
    Libc.call(() -> Libc.chmod(name, mode));
  }

  public static void chown(String path, int uid, int gid, boolean follows) throws SystemException {
    byte[] name = Names.terminated(path);
    Libc.call(() -> Libc.fchownat(HERE, name, uid, gid, follows ? 0 : NO_FOLLOW));
  }

  public static void setTimes(String path, FileTimes times, boolean follows)
      throws SystemException {
    byte[] name = Names.terminated(path);
    Libc.call(() -> Libc.utimensat(HERE, name, times.toStruct(), follows ? 0 : NO_FOLLOW));
  }

  /** Changes the working directory of the whole process. */
  public static void chdir(String path) throws SystemException {
    byte[] name = Names.terminated(path);
    Libc.call(() -> Libc.chdir(name));
  }

  public static String cwd() throws SystemException {
    byte[] path = new byte[LONGEST_PATH];
    nonNull(Libc.getcwd(path, path.length));
    return Names.decodeTerminated(path, 0);
  }

  /** Sets the umask of the whole process. */
  public static void setUmask(int mask) {
    Libc.umask(mask);
  }

  private static long nonNull(long pointer) throws SystemException {
    if (pointer == 0) {
      throw Libc.errno().failure();
    }
    return pointer;
  }
}
