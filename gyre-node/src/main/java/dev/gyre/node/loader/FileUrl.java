package dev.gyre.node.loader;

import static dev.gyre.node.loader.Unresolved.Code.ERR_INVALID_FILE_URL_HOST;
import static dev.gyre.node.loader.Unresolved.Code.ERR_INVALID_MODULE_SPECIFIER;

import dev.gyre.node.url.Percent;
import java.nio.file.Path;
import java.util.Locale;

/**
 * A {@code file:} URL. {@code java.net.URI} refuses spaces and much else that specifiers may hold.
 *
 * @param tail the query and the fragment
 */
record FileUrl(Path path, boolean endsInSlash, String tail) {
  static FileUrl of(Path path) {
    return new FileUrl(path, false, "");
  }

  /** Resolves a relative URL, or a whole {@code file:} URL, against a folder. */
  static FileUrl resolve(Path folder, String url) {
    int end = 0;
    while (end < url.length() && url.charAt(end) != '?' && url.charAt(end) != '#') {
      end++;
    }
    String encoded = withoutOrigin(url.substring(0, end).replace('\\', '/'));
    String upper = encoded.toUpperCase(Locale.ROOT);
    if (upper.contains("%2F") || upper.contains("%5C")) {
      throw new Unresolved(
          ERR_INVALID_MODULE_SPECIFIER,
          "Invalid module \"" + url + "\" must not include encoded \"/\" or \"\\\" characters");
    }
    String path = Percent.decode(encoded);
    return new FileUrl(folder.resolve(path).normalize(), namesFolder(path), url.substring(end));
  }

  private static String withoutOrigin(String url) {
    String rest = isFileUrl(url) ? url.substring("file:".length()) : url;
    if (!rest.startsWith("//")) {
      return rest;
    }
    int slash = (rest + "/").indexOf('/', 2);
    if (slash > 2 && !rest.substring(2, slash).equalsIgnoreCase("localhost")) {
      throw new Unresolved(
          ERR_INVALID_FILE_URL_HOST, "File URL host must be \"localhost\" or empty: " + url);
    }
    return slash < rest.length() ? rest.substring(slash) : "/";
  }

  static boolean isFileUrl(String specifier) {
    return specifier.regionMatches(true, 0, "file:", 0, "file:".length());
  }

  /** Tells whether a specifier is a path, from the root or from the asking file. */
  static boolean isRelative(String specifier) {
    String closed = specifier + "/";
    return specifier.startsWith("/") || closed.startsWith("./") || closed.startsWith("../");
  }

  static boolean namesFolder(String path) {
    String last = path.substring(path.lastIndexOf('/') + 1);
    return last.isEmpty() || last.equals(".") || last.equals("..");
  }

  static boolean hasScheme(String specifier) {
    int colon = specifier.indexOf(':');
    for (int i = 0; i < colon; i++) {
      char c = specifier.charAt(i);
      if (!Character.isLetter(c) && (i == 0 || "0123456789+-.".indexOf(c) < 0)) {
        return false;
      }
    }
    return colon > 0;
  }

  FileUrl at(Path other) {
    return new FileUrl(other, endsInSlash, tail);
  }

  /** Returns the folder that URLs relative to this one start from. */
  Path folder() {
    Path parent = path.getParent();
    return endsInSlash || parent == null ? path : parent;
  }

  String pathname() {
    return endsInSlash && path.getParent() != null ? path + "/" : path.toString();
  }

  String href() {
    return "file://" + Percent.FILE_NAME.encode(pathname()) + tail;
  }
}
