package dev.gyre.loop.world;

import org.jspecify.annotations.Nullable;

/**
 * What a piece of work touches, so that a search can tell when its order against another matters.
 *
 * @param path an absolute path, for {@link Access#READS} and {@link Access#WRITES}
 * @param descriptor the open file or the channel that it goes through, or -1
 */
public record Footprint(Access access, @Nullable String path, int descriptor) {
  /** Work that may touch anything. */
  public static final Footprint ANYTHING = new Footprint(Access.ANYTHING, null, -1);

  /** Work that only computes. */
  public static final Footprint NOTHING = new Footprint(Access.NOTHING, null, -1);

  /** The arrival of something on a socket, which needs no worker thread. */
  public static final Footprint ARRIVAL = new Footprint(Access.ARRIVAL, null, -1);

  /** How work touches the world. */
  public enum Access {
    READS,
    WRITES,
    ANYTHING,
    NOTHING,
    ARRIVAL
  }

  public static Footprint reads(String path) {
    return new Footprint(Access.READS, path, -1);
  }

  public static Footprint writes(String path) {
    return new Footprint(Access.WRITES, path, -1);
  }

  /**
   * Returns the arrival of a message from another loop. Those of one channel keep their order, and
   * none keeps a loop alive.
   */
  public static Footprint message(int channel) {
    return ARRIVAL.through(channel);
  }

  public boolean isMessage() {
    return access == Access.ARRIVAL && descriptor >= 0;
  }

  /** Returns this footprint for work on an open file, whose position and life it shares. */
  public Footprint through(int openFile) {
    return new Footprint(access, path, openFile);
  }

  /** Returns whether it could matter which of the two takes effect first. */
  public boolean conflictsWith(Footprint other) {
    if (isPure() || other.isPure()) {
      return false;
    } else if (path == null || other.path == null) {
      return true;
    } else if (descriptor >= 0 && descriptor == other.descriptor) {
      return true;
    }
    return (access == Access.WRITES || other.access == Access.WRITES)
        && (contains(path, other.path) || contains(other.path, path));
  }

  /** Returns whether it touches no file. */
  public boolean isPure() {
    return access == Access.NOTHING || access == Access.ARRIVAL;
  }

  private static boolean contains(String folder, String path) {
    return path.startsWith(folder)
        && (path.length() == folder.length()
            || folder.endsWith("/")
            || path.charAt(folder.length()) == '/');
  }
}
