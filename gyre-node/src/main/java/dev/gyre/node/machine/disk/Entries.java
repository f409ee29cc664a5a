package dev.gyre.node.machine.disk;

import dev.gyre.os.Errno;
import dev.gyre.os.FileStatus;
import dev.gyre.os.JdkFailures;
import java.io.IOException;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The ways to make a directory. */
public record Entries(Disk disk, Changes changes) {
  private static final String LETTERS =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  public static final String PLACEHOLDER = "XXXXXX";

  public void mkdir(Location at, int mode) throws IOException {
    disk.mkdir(at, mode);
    changes.renamed(at.absolute());
  }

  /** Makes a directory and its parents, and returns the outermost that it had to make. */
  public @Nullable String mkdirs(Location at, int mode) throws IOException {
    try {
      return ensure(at, mode) ? at.text() : null;
    } catch (IOException failure) {
      Location parent = at.parent();
      if (JdkFailures.errnoOf(failure) != Errno.ENOENT || parent == null) {
        throw failure;
      }
      String first = mkdirs(parent, mode);
      return ensure(at, mode) && first == null ? at.text() : first;
    }
  }

  /** Returns whether the directory had to be made. */
  private boolean ensure(Location at, int mode) throws IOException {
    try {
      mkdir(at, mode);
      return true;
    } catch (IOException failure) {
      if (JdkFailures.errnoOf(failure) == Errno.EEXIST
          && disk.stat(at, true).type() == FileStatus.DIRECTORY) {
        return false;
      }
      throw failure;
    }
  }

  /** Makes a directory whose name is {@code template} with its placeholder filled in. */
  public String mkdtemp(Location template, long seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    while (true) {
      StringBuilder suffix = new StringBuilder();
      while (suffix.length() < PLACEHOLDER.length()) {
        suffix.append(LETTERS.charAt(random.nextInt(LETTERS.length())));
      }
      Location at = template.withEnding(suffix.toString());
      try {
        mkdir(at, 0700);
        return at.text();
      } catch (IOException failure) {
        if (JdkFailures.errnoOf(failure) != Errno.EEXIST) {
          throw failure;
        }
      }
    }
  }
}
