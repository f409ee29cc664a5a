package dev.gyre.node.machine.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gyre.os.Errno;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A path as the program gave it, fixed against the working directory of that moment.
 *
 * @param text the program's own words, which errors repeat
 * @param absolute the same on the program's disk, less a trailing slash, which Java drops
 */
public record Location(String text, Path absolute) {

  /** Returns the folder that the text names before its last name, if it names one. */
  @Nullable Location parent() {
    String start = text.replaceFirst("/*[^/]+/*$", "");
    Path folder = absolute.getParent();
    return start.isEmpty() || folder == null ? null : new Location(start, folder);
  }

  public Location child(String name) {
    return new Location(text + "/" + name, RawNames.resolve(absolute, name));
  }

  /** Returns this with other last characters. */
  Location withEnding(String ending) {
    String other = text.substring(0, text.length() - ending.length()) + ending;
    String name = other.substring(other.lastIndexOf('/') + 1);
    return new Location(other, RawNames.resolve(absolute.resolveSibling(""), name));
  }

  /** Returns the path, after the checks that the kernel makes and Java leaves out. */
  Path path() throws IOException {
    if (text.isEmpty()) {
      throw Errno.ENOENT.failure();
    }
    if (endsInSlash() && Files.exists(absolute) && !Files.isDirectory(absolute)) {
      throw Errno.ENOTDIR.failure();
    }
    return absolute;
  }

  /** Returns the path for a call that takes a link itself, unless a slash follows its name. */
  Path entry() throws IOException {
    return endsInSlash() ? path().toRealPath() : path();
  }

  /** Returns the path for a new entry that is not a directory. */
  Path newFile() throws IOException {
    if (endsInSlash()) {
      throw (Files.exists(absolute, NOFOLLOW_LINKS) ? Errno.EEXIST : Errno.ENOENT).failure();
    }
    return path();
  }

  /** Returns the name by which traces and searches know the file. */
  public String normalized() {
    return absolute.normalize().toString();
  }

  boolean endsInSlash() {
    return text.endsWith("/");
  }

  /** Returns whether a file stands where the path needs a directory. Java may call that missing. */
  public boolean passesThroughFile() {
    for (Path parent = absolute.getParent(); parent != null; parent = parent.getParent()) {
      if (Files.exists(parent)) {
        return !Files.isDirectory(parent);
      }
    }
    return false;
  }
}
