package dev.gyre.explore.narration;

import dev.gyre.node.engine.realm.Site;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Names the files and lines of one run as its user would. */
public final class Places {
  private static final String PACKAGES = "/node_modules/";

  private final String cwd;
  private @Nullable String entry;

  /** The main script is the first to be {@link #loaded}, unless it has no file. */
  public Places(Path cwd, boolean entryIsFile) {
    this.cwd = cwd.getNameCount() == 0 ? "/" : cwd + "/";
    this.entry = entryIsFile ? null : "";
  }

  public void loaded(Path file) {
    entry = entry == null ? file.toString() : entry;
  }

  /** Returns the text without the folders that would differ if the program were moved. */
  public String withoutFolders(String text) {
    String home = entry == null ? "" : entry.substring(0, Math.max(0, entry.lastIndexOf('/')));
    String here = cwd.substring(0, cwd.length() - 1);
    boolean isBelow = home.length() > here.length();
    return text.replace(isBelow ? home : here, "").replace(isBelow ? here : home, "");
  }

  String shorten(String name) {
    String path = pathOf(name);
    if (cwd.equals(path + "/")) {
      return ".";
    }
    return path.startsWith(cwd) ? path.substring(cwd.length()) : path;
  }

  public @Nullable Site shorten(@Nullable Site site) {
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

  /** Returns false for a file in a package, unless that package holds the main script. */
  boolean isTheUsers(String file) {
    return pathOf(file).lastIndexOf(PACKAGES) <= String.valueOf(entry).lastIndexOf(PACKAGES);
  }

  private static String pathOf(String name) {
    try {
      return name.startsWith("file:///") ? URI.create(name).getPath() : name;
    } catch (IllegalArgumentException unusual) {
      return name;
    }
  }
}
