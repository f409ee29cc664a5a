package dev.gyre.explore;

import dev.gyre.node.engine.realm.Site;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Names the files and lines of one run as its user would. */
final class Places {
  private static final String PACKAGES = "/node_modules/";

  private final String cwd;
  private @Nullable String entry;

  /** The main script is the first to be {@link #loaded}, unless it has no file. */
  Places(Path cwd, boolean entryIsFile) {
    this.cwd = cwd.getNameCount() == 0 ? "/" : cwd + "/";
    this.entry = entryIsFile ? null : "";
  }

  void loaded(Path file) {
    entry = entry == null ? file.toString() : entry;
  }

  String shorten(String name) {
    String path = pathOf(name);
    if (cwd.equals(path + "/")) {
      return ".";
    }
    return path.startsWith(cwd) ? path.substring(cwd.length()) : path;
  }

  @Nullable Site shorten(@Nullable Site site) {
    return site == null
        ? null
        : new Site(shorten(site.file()), site.line(), site.column(), site.text());
  }

  /** Returns "line 5" in the main script, and "lib.js:5" elsewhere. */
  String name(Site site) {
    String path = pathOf(site.file());
    return (path.equals(entry) || path.startsWith("[") ? "line " : shorten(path) + ":")
        + site.line();
  }

  /** Returns false for a place in a package, unless that package holds the main script. */
  boolean isTheUsers(Site site) {
    return pathOf(site.file()).lastIndexOf(PACKAGES) <= String.valueOf(entry).lastIndexOf(PACKAGES);
  }

  private static String pathOf(String name) {
    try {
      return name.startsWith("file:///") ? URI.create(name).getPath() : name;
    } catch (IllegalArgumentException unusual) {
      return name;
    }
  }
}
