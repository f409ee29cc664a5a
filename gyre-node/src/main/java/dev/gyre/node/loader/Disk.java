package dev.gyre.node.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.permissions.Clearance;
import dev.gyre.node.permissions.Denied;
import dev.gyre.node.permissions.FileGrants;
import dev.gyre.os.JdkFailures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The loader's only way to the program's file system. */
final class Disk {
  private final Host host;

  Disk(Host host) {
    this.host = host;
  }

  /** Returns an absolute path with no dot segments. */
  Path path(String name) {
    Path base = host.resolve("");
    Optional<FileGrants> grants = host.permissions().files();
    // Modules on the class path are in a jar, which is a file system of its own.
    for (Path root : grants.isPresent() ? grants.get().modules() : List.<Path>of()) {
      base = root.getFileSystem().equals(base.getFileSystem()) ? base : root;
    }
    return base.resolve(name).normalize();
  }

  /** Pipes and devices count, since a script may come through one. */
  boolean isFile(Path path) {
    return isInReach(path) && Files.exists(path) && !Files.isDirectory(path);
  }

  boolean isDirectory(Path path) {
    return isInReach(path) && Files.isDirectory(path);
  }

  private boolean isInReach(Path path) {
    Optional<FileGrants> grants = host.permissions().files();
    return grants.isEmpty() || grants.get().mayLoad(path);
  }

  Path followLinks(Path path) {
    try {
      return isInReach(path) ? path.toRealPath() : path;
    } catch (IOException nameless) {
      // The link /dev/stdin may lead to a pipe, which has no path.
      return path;
    }
  }

  /** Returns a file's text, without a byte order mark. */
  String read(Path path) {
    try {
      String text = new String(readBytes(path), UTF_8);
      return text.startsWith("\ufeff") ? text.substring(1) : text;
    } catch (Denied denied) {
      throw denied.toJs();
    } catch (IOException failed) {
      Realm realm = host.realm();
      Object raise = realm.get(host.require("fs/failures"), "throwFailure");
      realm.call(raise, null, String.valueOf(JdkFailures.errnoOf(failed)), "open", path.toString());
      throw new UncheckedIOException(failed);
    }
  }

  @SuppressWarnings("try") // A clearance is only held.
  private byte[] readBytes(Path path) throws IOException {
    Optional<FileGrants> grants = host.permissions().files();
    if (grants.isEmpty()) {
      return Files.readAllBytes(path);
    }
    try (Clearance unused = Clearance.toUse(grants.get(), each -> each.checkLoad(path))) {
      return Files.readAllBytes(path);
    }
  }
}
