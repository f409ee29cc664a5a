package dev.gyre.node.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Adds, moves and removes the entries of directories, as strictly as the system calls do. */
record Entries(Modes modes, Changes changes) {
  private static final String LETTERS =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  static final String PLACEHOLDER = "XXXXXX";

  void mkdir(Path path, int mode) throws IOException {
    Files.createDirectory(path, modes.forCreating(path, mode));
    modes.finishCreating(path, mode & 01777);
    changes.renamed(path);
  }

  /** Makes a directory and its parents, and returns the outermost that it had to make. */
  @Nullable Path mkdirs(Path path, int mode) throws IOException {
    Path parent = path.getParent();
    Path first =
        parent == null || Files.exists(parent, NOFOLLOW_LINKS) ? null : mkdirs(parent, mode);
    try {
      mkdir(path, mode);
      return first == null ? path : first;
    } catch (FileAlreadyExistsException taken) {
      if (Status.basic(path).isDirectory()) {
        return first;
      }
      throw taken;
    }
  }

  /** Makes a directory whose name is {@code template} with its placeholder filled in. */
  String mkdtemp(Location template, long seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    String name = String.valueOf(template.absolute().getFileName());
    while (true) {
      StringBuilder suffix = new StringBuilder();
      while (suffix.length() < PLACEHOLDER.length()) {
        suffix.append(LETTERS.charAt(random.nextInt(LETTERS.length())));
      }
      try {
        mkdir(template.absolute().resolveSibling(prefixOf(name) + suffix), 0700);
        return prefixOf(template.text()) + suffix;
      } catch (FileAlreadyExistsException taken) {
        // The next name may be free.
      }
    }
  }

  private static String prefixOf(String template) {
    return template.substring(0, template.length() - PLACEHOLDER.length());
  }

  void rmdir(Path path) throws IOException {
    if (!isDirectory(path)) {
      throw Errno.ENOTDIR.failure();
    }
    delete(path);
  }

  void unlink(Location location) throws IOException {
    if (isDirectory(location.path())) {
      throw Errno.EISDIR.failure();
    } else if (location.endsInSlash()) {
      throw Errno.ENOTDIR.failure();
    }
    delete(location.absolute());
  }

  private void delete(Path path) throws IOException {
    Files.delete(path);
    changes.renamed(path);
  }

  void rename(Location from, Location to) throws IOException {
    Path source = from.path();
    Path target = to.path();
    boolean movesDirectory = isDirectory(source);
    if (!movesDirectory && (from.endsInSlash() || to.endsInSlash())) {
      throw Errno.ENOTDIR.failure();
    }
    if (Files.exists(target, NOFOLLOW_LINKS) && isDirectory(target) != movesDirectory) {
      throw (movesDirectory ? Errno.ENOTDIR : Errno.EISDIR).failure();
    }
    Files.move(source, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
    changes.renamed(source);
    changes.renamed(target);
  }

  void link(Path existing, Path link) throws IOException {
    if (isDirectory(existing)) {
      throw Errno.EPERM.failure();
    }
    changes.renamed(Files.createLink(link, existing));
  }

  void symlink(String target, Path link) throws IOException {
    if (target.isEmpty()) {
      throw Errno.ENOENT.failure();
    }
    changes.renamed(Files.createSymbolicLink(link, link.getFileSystem().getPath(target)));
  }

  private static boolean isDirectory(Path path) throws IOException {
    return Status.basic(path, NOFOLLOW_LINKS).isDirectory();
  }
}
