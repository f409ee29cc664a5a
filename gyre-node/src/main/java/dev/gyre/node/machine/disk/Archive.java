package dev.gyre.node.machine.disk;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * A folder in a jar, which may itself be in a jar. Its path goes through them as if they were
 * folders, as in {@code /srv/app.jar/BOOT-INF/lib/ui.jar/js}, and so can hide no real file. Nothing
 * is unpacked. Any thread may use it.
 */
public final class Archive implements AutoCloseable {
  private final ArrayDeque<FileSystem> jars = new ArrayDeque<>();
  private final Path folder;

  /** The folder's whole path, in a jar's syntax, which unlike the disk's has every character. */
  private final Path name;

  private Archive(Path jar, Path path) throws IOException {
    Path at = jar;
    try {
      for (Path entry : jar.relativize(path)) {
        if (Files.isRegularFile(at)) {
          jars.push(FileSystems.newFileSystem(at));
          at = jars.element().getPath("/");
        }
        at = at.resolve(RawNames.nameOf(jar.resolve(entry)));
      }
    } catch (IOException | RuntimeException unreadable) {
      close();
      throw unreadable;
    }
    folder = at;
    name = at.resolve(RawNames.textOf(path));
  }

  /** Returns null unless the path leads into a jar. */
  public static @Nullable Archive open(Path path) {
    Path jar = path;
    while (jar != null && !Files.exists(jar)) {
      jar = jar.getParent();
    }
    try {
      return jar == null || jar.equals(path) || Files.isDirectory(jar)
          ? null
          : new Archive(jar, path);
    } catch (IOException unreadable) {
      throw new UncheckedIOException("Cannot open " + path, unreadable);
    }
  }

  /** Returns whether the path leads to a folder, in a jar or not. */
  public static boolean isFolder(Path path) {
    try (Archive archive = open(path)) {
      return Files.isDirectory(archive == null ? path : archive.folder);
    }
  }

  /**
   * Returns the entry that a path stands for, there or not, or null if that is not in the folder.
   */
  public @Nullable Path entryAt(Path path) {
    Path whole = name.resolve(RawNames.textOf(path)).normalize();
    return whole.startsWith(name) ? folder.resolve(name.relativize(whole)) : null;
  }

  /** Returns the whole path of a text, if that is in the folder. */
  @Nullable Path pathOf(String text) {
    Path whole = name.getFileSystem().getPath(text).normalize();
    return whole.startsWith(name) ? whole : null;
  }

  @Override
  public void close() {
    for (FileSystem jar : jars) {
      try {
        jar.close();
      } catch (IOException ignored) {
        // It was only read from.
      }
    }
  }
}
