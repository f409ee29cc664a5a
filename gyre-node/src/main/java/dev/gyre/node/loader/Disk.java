package dev.gyre.node.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.engine.JsError;
import dev.gyre.node.host.Host;
import dev.gyre.node.permissions.Clearance;
import dev.gyre.node.permissions.Denied;
import dev.gyre.node.permissions.FileGrants;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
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
    } catch (AccessDeniedException denied) {
      throw unreadable(path, "EACCES", "permission denied");
    } catch (NoSuchFileException gone) {
      throw unreadable(path, "ENOENT", "no such file or directory");
    } catch (IOException failed) {
      throw unreadable(path, "EIO", "i/o error");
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

  private static JsError unreadable(Path path, String code, String reason) {
    return new JsError(JsError.Type.ERROR, code + ": " + reason + ", open '" + path + "'")
        .with("code", code)
        .with("syscall", "open")
        .with("path", path.toString());
  }
}
