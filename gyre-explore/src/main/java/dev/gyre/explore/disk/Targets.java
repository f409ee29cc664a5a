package dev.gyre.explore.disk;

import dev.gyre.loop.steering.Target;
import dev.gyre.loop.world.Footprint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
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

  private final ScratchDisk disk;

  public Targets(ScratchDisk disk) {
    this.disk = disk;
  }

  public @Nullable Target of(Footprint footprint) {
    String name = footprint.path();
    if (name == null) {
      return null;
    }
    Path path;
    try {
      path = disk.getPath(name);
    } catch (InvalidPathException notText) {
      return null;
    }
    Target now = at(path);
    Set<Object> ever = everNamed.computeIfAbsent(name, first -> new HashSet<>());
    ever.addAll(now.files());
    return footprint.descriptor() < 0 ? now : new Target(now.realPath(), Set.copyOf(ever));
  }

  private Target at(Path path) {
    try {
      Tree.Slot slot = disk.find(path);
      Inode file = slot.found();
      return new Target(
          slot.path().toString(), file == null ? Set.of() : Set.of(file.stat.fileKey()));
    } catch (IOException noWayThere) {
      return new Target(follow(path, MOST_LINKS).toString(), Set.of());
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
