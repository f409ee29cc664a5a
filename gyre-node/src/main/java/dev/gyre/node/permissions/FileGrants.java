package dev.gyre.node.permissions;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that a program may use. A path is judged by where it really leads. Any thread may ask.
 *
 * @param modules the real path under which modules are loaded, which may be inside a jar
 * @param readable real paths, each of which covers all that is under it
 * @param writable as {@code readable}, and they may be read too
 */
public record FileGrants(List<Path> modules, List<Path> readable, List<Path> writable) {
  private static final int MOST_LINKS = 40;

  public FileGrants {
    modules = List.copyOf(modules);
    readable = List.copyOf(readable);
    writable = List.copyOf(writable);
  }

  /** Returns the error for making a link, which no grant allows. */
  public static Denied noLinks() {
    return new Denied("A script with limited access to files may not create links.");
  }

  /** The answer can go stale. To use the path, get a {@link Clearance}. */
  public boolean mayLoad(Path path) {
    return toLoad(path, new ArrayList<>()) != null;
  }

  @Nullable Path toLoad(Path path, List<Path> passed) {
    Path module = walk(modules, path, true, passed);
    return module != null ? module : toRead(path, true, passed);
  }

  @Nullable Path toRead(Path path, boolean follows, List<Path> passed) {
    return walk(
        Stream.concat(readable.stream(), writable.stream()).toList(), path, follows, passed);
  }

  @Nullable Path toWrite(Path path, boolean follows, List<Path> passed) {
    return walk(writable, path, follows, passed);
  }

  /**
   * Walks the path as the kernel will. {@code toRealPath} cannot, when the end does not exist.
   *
   * @param passed gets each entry on the way, the last included
   * @return where it leads, or null if that is outside the grants
   */
  private static @Nullable Path walk(
      List<Path> grants, Path path, boolean follows, List<Path> passed) {
    ArrayDeque<Path> ahead = new ArrayDeque<>();
    path.forEach(ahead::add);
    Path at = path.getRoot();
    int links = 0;
    while (!ahead.isEmpty() && !grants.isEmpty() && links <= MOST_LINKS) {
      Path name = ahead.pop();
      Path next = at.resolve(name);
      passed.add(next);
      if (name.toString().equals("..")) {
        // Going in and out again could create a folder outside, or show that one is there.
        if (!Files.isDirectory(at, LinkOption.NOFOLLOW_LINKS) || !isOnTheWay(grants, at)) {
          return null;
        }
        at = at.getParent() == null ? at : at.getParent();
      } else if (Files.isSymbolicLink(next) && (follows || !ahead.isEmpty())) {
        links++;
        try {
          at = pushTarget(Files.readSymbolicLink(next), ahead, at);
        } catch (IOException unreadable) {
          return null;
        }
      } else if (!name.toString().equals(".")) {
        at = next;
      }
    }
    boolean arrived = ahead.isEmpty() && links <= MOST_LINKS;
    return arrived && grants.stream().anyMatch(at::startsWith) ? at : null;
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
