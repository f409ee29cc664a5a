package dev.gyre.node.machine.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.permissions.Clearance;
import dev.gyre.node.permissions.FileGrants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files that a program may load as modules, which it need not be allowed to read. */
public final class ModuleFiles {
  private final Storage storage;
  private final Optional<FileGrants> grants;
  private final @Nullable Archive archive;

  ModuleFiles(Storage storage, Optional<FileGrants> grants, @Nullable Archive archive) {
    this.archive = archive;
    this.storage = storage;
    this.grants = grants;
  }

  /** Returns an absolute path with no dot segments. */
  public Path path(String name) {
    Path packed = archive == null ? null : archive.pathOf(name);
    return packed != null ? packed : storage.cwd().resolve(name).normalize();
  }

  private @Nullable Path entryAt(Path path) {
    return archive == null ? null : archive.entryAt(path);
  }

  /** A module in a jar resolves even an absolute path in the jar's syntax. */
  private Path onDisk(Path path) {
    return archive == null ? path : RawNames.resolve(storage.cwd(), RawNames.textOf(path));
  }

  /** Returns where a path's file is kept, or null if it is out of reach. */
  private @Nullable Path find(Path path) {
    Path entry = entryAt(path);
    return entry != null || (grants.isPresent() && !grants.get().mayLoad(onDisk(path)))
        ? entry
        : onDisk(path);
  }

  /** Pipes and devices count, since a script may come through one. */
  public boolean isFile(Path path) {
    Path file = find(path);
    return file != null && Files.exists(file) && !Files.isDirectory(file);
  }

  public boolean isDirectory(Path path) {
    Path file = find(path);
    return file != null && Files.isDirectory(file);
  }

  public Path followLinks(Path path) {
    Path file = entryAt(path) == null ? find(path) : null;
    try {
      return file == null ? path : file.toRealPath();
    } catch (IOException nameless) {
      // The link /dev/stdin may lead to a pipe, which has no path.
      return path;
    }
  }

  /** Returns a file's text, without a byte order mark. */
  @SuppressWarnings("try") // A clearance is only held.
  public String read(Path path) throws IOException {
    Path entry = entryAt(path);
    Path file = entry != null ? entry : onDisk(path);
    try (Clearance unused =
        grants.isEmpty() || entry != null
            ? null
            : Clearance.toUse(grants.get(), each -> each.checkLoad(file))) {
      String text = new String(Files.readAllBytes(file), UTF_8);
      return text.startsWith("\ufeff") ? text.substring(1) : text;
    }
  }
}
