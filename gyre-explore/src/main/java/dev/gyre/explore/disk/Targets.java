package dev.gyre.explore.disk;

import dev.gyre.loop.steering.Target;
import dev.gyre.loop.world.Footprint;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds where the paths of one run lead, through links and renames. */
public final class Targets {
  private static final int MOST_LINKS = 8;

  /** A descriptor keeps the name that it was opened by, when its file has moved on. */
  private final Map<String, Set<Object>> everNamed = new HashMap<>();

  private final FileSystem disk;

  public Targets(FileSystem disk) {
    this.disk = disk;
  }

  public @Nullable Target of(Footprint footprint) {
    String name = footprint.path();
    if (name == null) {
      return null;
    }
    Path real;
    try {
      real = follow(disk.getPath(name), MOST_LINKS);
    } catch (InvalidPathException notText) {
      return null;
    }
    Set<Object> now = fileAt(real);
    Set<Object> ever = everNamed.computeIfAbsent(name, first -> new HashSet<>());
    ever.addAll(now);
    return new Target(real.toString(), footprint.descriptor() < 0 ? now : Set.copyOf(ever));
  }

  private static Set<Object> fileAt(Path real) {
    try {
      return Set.of(Files.readAttributes(real, BasicFileAttributes.class).fileKey());
    } catch (IOException none) {
      return Set.of();
    }
  }

  /** Returns the real path of a file, or the one that it would have if it were made. */
  private static Path follow(Path path, int links) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      Path parent = path.getParent();
      if (parent == null) {
        return path;
      }
      Path entry = follow(parent, links).resolve(path.getFileName());
      try {
        return links > 0 && Files.isSymbolicLink(entry)
            ? follow(entry.resolveSibling(Files.readSymbolicLink(entry)), links - 1)
            : entry;
      } catch (IOException unreadable) {
        return entry;
      }
    }
  }
}
