package dev.gyre.node.permissions;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;

/**
 * The files that a program may use. A path is judged by where it really leads. Any thread may ask.
 *
 * @param modules the real path under which modules are loaded, which may be inside a jar
 * @param readable real paths, each of which covers all that is under it
 * @param writable as {@code readable}, and they may be read too
 */
public record FileGrants(List<Path> modules, List<Path> readable, List<Path> writable) {
  private static final int MOST_LINKS = 40;

  /**
   * A limited program cannot make links, so only a rename can change where a checked path leads.
   * Programs may share a folder, so this one lock serves the whole JVM.
   */
  private static final ReadWriteLock RENAMES = new ReentrantReadWriteLock();

  public FileGrants {
    modules = List.copyOf(modules);
    readable = List.copyOf(readable);
    writable = List.copyOf(writable);
  }

  /** Returns the lock to hold from a check until its path has been used. */
  public static Lock lock(boolean renames) {
    return renames ? RENAMES.writeLock() : RENAMES.readLock();
  }

  /** Returns the error for making a link, which no grant allows. */
  public static Denied noLinks() {
    return new Denied("A script with limited access to files may not create links.");
  }

  public boolean mayLoad(Path path) {
    return leadsInto(modules, path, true) || mayRead(path, true);
  }

  /**
   * Returns whether a path may be read.
   *
   * @param follows whether a link at the path's end stands for its target
   */
  public boolean mayRead(Path path, boolean follows) {
    return leadsInto(Stream.concat(readable.stream(), writable.stream()).toList(), path, follows);
  }

  public void checkRead(Path path, boolean follows) throws Denied {
    if (!mayRead(path, follows)) {
      throw new Denied("read " + path, "allowRead");
    }
  }

  public void checkWrite(Path path, boolean follows) throws Denied {
    if (!leadsInto(writable, path, follows)) {
      throw new Denied("write " + path, "allowWrite");
    }
  }

  /** Walks the path as the kernel will. {@code toRealPath} cannot, when the end does not exist. */
  private static boolean leadsInto(List<Path> grants, Path path, boolean follows) {
    ArrayDeque<Path> ahead = new ArrayDeque<>();
    path.forEach(ahead::add);
    Path at = path.getRoot();
    int links = 0;
    while (!ahead.isEmpty() && !grants.isEmpty() && links <= MOST_LINKS) {
      Path name = ahead.pop();
      Path next = at.resolve(name);
      if (name.toString().equals("..")) {
        // Going in and out again could create a folder outside, or show that one is there.
        if (!Files.isDirectory(at, LinkOption.NOFOLLOW_LINKS) || !isOnTheWay(grants, at)) {
          return false;
        }
        at = at.getParent() == null ? at : at.getParent();
      } else if (Files.isSymbolicLink(next) && (follows || !ahead.isEmpty())) {
        links++;
        try {
          at = pushTarget(Files.readSymbolicLink(next), ahead, at);
        } catch (IOException unreadable) {
          return false;
        }
      } else if (!name.toString().equals(".")) {
        at = next;
      }
    }
    return ahead.isEmpty() && links <= MOST_LINKS && grants.stream().anyMatch(at::startsWith);
  }

  /** Returns the folder that the target starts from. */
  private static Path pushTarget(Path target, ArrayDeque<Path> ahead, Path folder) {
    for (int i = target.getNameCount() - 1; i >= 0; i--) {
      ahead.push(target.getName(i));
    }
    return target.isAbsolute() ? target.getRoot() : folder;
  }

  private static boolean isOnTheWay(List<Path> grants, Path folder) {
    return grants.stream().anyMatch(grant -> grant.startsWith(folder) || folder.startsWith(grant));
  }
}
