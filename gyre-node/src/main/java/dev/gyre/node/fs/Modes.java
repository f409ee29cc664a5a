package dev.gyre.node.fs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.Set;

/** Permission bits, and the program's own umask. Any thread may use it. */
final class Modes {
  private static final int PERMISSIONS = 0777;
  private static final int ALL_BITS = 07777;
  private static final int USUAL_UMASK = 022;
  private static final int UNKNOWN = -1;

  private final FileSystem disk;

  /** The JVM's umask, which the kernel applies whatever the program's is. */
  private int inherited = UNKNOWN;

  private int umask = UNKNOWN;

  Modes(FileSystem disk) {
    this.disk = disk;
  }

  synchronized int umask() {
    return umask == UNKNOWN ? inherited() : umask;
  }

  synchronized void setUmask(int mask) {
    umask = mask & PERMISSIONS;
  }

  private synchronized int inherited() {
    if (inherited == UNKNOWN) {
      inherited = readUmask();
    }
    return inherited;
  }

  private int readUmask() {
    try {
      for (String line : Files.readAllLines(disk.getPath("/proc/self/status"), ISO_8859_1)) {
        if (line.startsWith("Umask:")) {
          return Integer.parseInt(line.substring("Umask:".length()).strip(), 8);
        }
      }
      return USUAL_UMASK;
    } catch (IOException notLinux) {
      return USUAL_UMASK;
    }
  }

  /** Returns attributes with which a new file is never more open than {@code mode} allows. */
  FileAttribute<?>[] forCreating(Path path, int mode) {
    return supports(path, "posix")
        ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(toSet(mode & ~umask()))}
        : new FileAttribute<?>[0];
  }

  /** Gives a new file the bits that the JVM's umask took away, or that Java cannot ask for. */
  void finishCreating(Path path, int mode) throws IOException {
    int wanted = mode & ALL_BITS & ~umask();
    if ((wanted & (inherited() | ~PERMISSIONS)) != 0 && supports(path, "posix")) {
      set(path, wanted);
    }
  }

  static void set(Path path, int mode) throws IOException {
    if (supports(path, "unix")) {
      Files.setAttribute(path, "unix:mode", mode & ALL_BITS);
    } else if (supports(path, "posix")) {
      Files.setPosixFilePermissions(path, toSet(mode));
    } else {
      // As on a FAT disk: the file must be there, but it has no mode to change.
      path.getFileSystem().provider().checkAccess(path);
    }
  }

  static boolean supports(Path path, String view) {
    return path.getFileSystem().supportedFileAttributeViews().contains(view);
  }

  /** The enum runs from the owner's read, the highest bit, to the others' execute. */
  private static Set<PosixFilePermission> toSet(int mode) {
    Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
    int bit = 0400;
    for (PosixFilePermission permission : PosixFilePermission.values()) {
      if ((mode & bit) != 0) {
        permissions.add(permission);
      }
      bit >>= 1;
    }
    return permissions;
  }

  static int toBits(Set<PosixFilePermission> permissions) {
    int bits = 0;
    for (PosixFilePermission permission : PosixFilePermission.values()) {
      bits = (bits << 1) | (permissions.contains(permission) ? 1 : 0);
    }
    return bits;
  }
}
