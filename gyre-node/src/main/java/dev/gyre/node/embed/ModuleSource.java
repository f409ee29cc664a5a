package dev.gyre.node.embed;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a runtime's modules are.
 *
 * @param path a folder or a jar; null if there are no modules but Node's own
 * @param entry the folder inside the jar
 */
record ModuleSource(@Nullable Path path, @Nullable String entry) {
  static final ModuleSource NONE = new ModuleSource(null, null);

  static ModuleSource folder(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new IllegalArgumentException(
          "There is no folder of modules at " + folder.toAbsolutePath());
    }
    return new ModuleSource(realPath(folder), null);
  }

  static ModuleSource onClassPath(ClassLoader loader, String folder) {
    URL url = loader.getResource(folder.replaceFirst("^/", ""));
    if (url == null) {
      throw new IllegalArgumentException(
          "There is no folder \"" + folder + "\" on the class path.");
    }
    try {
      if (url.getProtocol().equals("file")) {
        return folder(Path.of(url.toURI()));
      } else if (url.openConnection() instanceof JarURLConnection jar
          && jar.getJarFileURL().getProtocol().equals("file")) {
        return new ModuleSource(Path.of(jar.getJarFileURL().toURI()), "/" + jar.getEntryName());
      }
      throw new IllegalArgumentException("Modules must be in a folder or a plain jar, not " + url);
    } catch (IOException | URISyntaxException unusable) {
      throw new IllegalArgumentException("Cannot load modules from " + url, unusable);
    }
  }

  static Path realPath(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      throw new IllegalArgumentException("There is nothing at " + path.toAbsolutePath(), missing);
    }
  }

  /** Returns the runtime's working directory. */
  Path cwd() {
    return path != null && entry == null ? path : Path.of("").toAbsolutePath();
  }

  /** Returns the folder, if there is one. Each runtime opens a jar for itself. */
  List<Path> open() {
    if (path == null || entry == null) {
      return path == null ? List.of() : List.of(path);
    }
    try {
      return List.of(FileSystems.newFileSystem(path).getPath(entry).normalize());
    } catch (IOException unreadable) {
      throw new IllegalArgumentException("Cannot open " + path, unreadable);
    }
  }

  void close(List<Path> opened) {
    try {
      if (entry != null) {
        opened.get(0).getFileSystem().close();
      }
    } catch (IOException ignored) {
      // It was only read from.
    }
  }
}
