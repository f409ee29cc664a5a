package dev.gyre.node.machine.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.permissions.Clearance;
import dev.gyre.node.permissions.FileGrants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The files that a program may load as modules, which it need not be allowed to read. */
public final class ModuleFiles {
  private final Storage storage;
  private final Optional<FileGrants> grants;

  ModuleFiles(Storage storage, Optional<FileGrants> grants) {
    this.storage = storage;
    this.grants = grants;
  }

  /** Returns an absolute path with no dot segments. */
  public Path path(String name) {
    Path base = storage.cwd();
    // Modules on the class path are in a jar, which is a file system of its own.
    for (Path root : grants.isPresent() ? grants.get().modules() : List.<Path>of()) {
      base = root.getFileSystem().equals(base.getFileSystem()) ? base : root;
    }
    return base.resolve(name).normalize();
  }

  /** Pipes and devices count, since a script may come through one. */
  public boolean isFile(Path path) {
    return isInReach(path) && Files.exists(path) && !Files.isDirectory(path);
  }

  public boolean isDirectory(Path path) {
    return isInReach(path) && Files.isDirectory(path);
  }

  private boolean isInReach(Path path) {
    return grants.isEmpty() || grants.get().mayLoad(path);
  }

  public Path followLinks(Path path) {
    try {
      return isInReach(path) ? path.toRealPath() : path;
    } catch (IOException nameless) {
      // The link /dev/stdin may lead to a pipe, which has no path.
      return path;
    }
  }

  /** Returns a file's text, without a byte order mark. */
  @SuppressWarnings("try") // A clearance is only held.
  public String read(Path path) throws IOException {
    try (Clearance unused =
        grants.isEmpty() ? null : Clearance.toUse(grants.get(), each -> each.checkLoad(path))) {
      String text = new String(Files.readAllBytes(path), UTF_8);
      return text.startsWith("\ufeff") ? text.substring(1) : text;
    }
  }
}
