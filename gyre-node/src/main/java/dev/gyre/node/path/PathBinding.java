package dev.gyre.node.path;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import java.util.Locale;

/** The segments of paths whose separator is a slash. */
@Binding("path")
final class PathBinding {
  @Js
  static String normalize(String path, boolean keepsLastSlash) {
    boolean isRooted = path.startsWith("/");
    if (isSimple(path, isRooted ? 1 : 0)) {
      return path;
    }
    StringBuilder kept = keep(path, new StringBuilder(path.length()), isRooted);
    if (kept.isEmpty() && isRooted) {
      return "/";
    }
    kept.append(kept.isEmpty() ? "/." : "").append(keepsLastSlash && path.endsWith("/") ? "/" : "");
    return kept.substring(isRooted ? 0 : 1);
  }

  /**
   * Drops empty and "." segments, and applies "..". The result has no slash at either end.
   *
   * @param isRooted whether there is nothing above the first segment
   */
  @Js
  static String simplify(String path, boolean isRooted) {
    StringBuilder kept = keep(path, new StringBuilder(), isRooted);
    return kept.isEmpty() ? "" : kept.substring(1);
  }

  /** Returns whether no segment is empty or begins with a dot. */
  private static boolean isSimple(String path, int first) {
    for (int start = first; start < path.length(); ) {
      if (path.charAt(start) == '/' || path.charAt(start) == '.') {
        return false;
      }
      start = path.indexOf('/', start) + 1;
      if (start == 0) {
        return true;
      }
    }
    return false;
  }

  /** Appends each segment that stays, after a slash. */
  private static StringBuilder keep(String path, StringBuilder kept, boolean isRooted) {
    int climbed = 0;
    for (int start = 0, end; start < path.length(); start = end + 1) {
      end = endOfSegment(path, start);
      boolean isParent = end - start == 2 && path.startsWith("..", start);
      if (!isParent && end > start && (end - start > 1 || path.charAt(start) != '.')) {
        kept.append('/').append(path, start, end);
      } else if (isParent && kept.length() > climbed) {
        kept.setLength(kept.lastIndexOf("/"));
      } else if (isParent && !isRooted) {
        climbed = kept.append("/..").length();
      }
    }
    return kept;
  }

  /** Returns the relative path that leads from one simplified path to another. */
  @Js
  static String route(String from, String to, boolean ignoresCase) {
    int left = from.startsWith("/") ? 1 : 0;
    int right = to.startsWith("/") ? 1 : 0;
    while (left < from.length() && right < to.length()) {
      String mine = from.substring(left, endOfSegment(from, left));
      String other = to.substring(right, endOfSegment(to, right));
      if (!mine.equals(other)
          && !(ignoresCase
              && mine.toLowerCase(Locale.ROOT).equals(other.toLowerCase(Locale.ROOT)))) {
        break;
      }
      left += mine.length() + 1;
      right += other.length() + 1;
    }
    StringBuilder route = new StringBuilder();
    for (; left < from.length(); left = endOfSegment(from, left) + 1) {
      route.append(route.isEmpty() ? ".." : "/..");
    }
    if (right < to.length()) {
      route.append(route.isEmpty() ? "" : "/").append(to, right, to.length());
    }
    return route.toString();
  }

  private static int endOfSegment(String path, int start) {
    int slash = path.indexOf('/', start);
    return slash < 0 ? path.length() : slash;
  }
}
