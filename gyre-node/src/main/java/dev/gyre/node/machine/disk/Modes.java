package dev.gyre.node.machine.disk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.Set;

/** The permission bits of a {@link PathDisk}'s files. */
record Modes(Umask umask) {
  private static final int PERMISSIONS = 0777;
  private static final int ALL_BITS = 07777;

  /** Returns attributes with which a new file is never more open than {@code mode} allows. */
  FileAttribute<?>[] forCreating(Path path, int mode) {
    return supports(path, "posix")
        ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(toSet(mode & ~umask.get()))}
        : new FileAttribute<?>[0];
  }

  /** Gives a new file the bits that the JVM's umask took away, or that Java cannot ask for. */
  void finishCreating(Path path, int mode) throws IOException {
    int missing = umask.withheldFrom(mode) | (mode & ALL_BITS & ~PERMISSIONS);
    if (missing != 0 && supports(path, "posix")) {
      set(path, Status.read(path).mode() | missing);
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
