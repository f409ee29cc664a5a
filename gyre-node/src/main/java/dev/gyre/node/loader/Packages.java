package dev.gyre.node.loader;

import static dev.gyre.node.loader.Unresolved.Code.ERR_INVALID_PACKAGE_CONFIG;

import dev.gyre.node.engine.realm.Json;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.machine.disk.ModuleFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The packages on the disk. Each package.json is read once. */
final class Packages {
  private static final String NODE_MODULES = "node_modules";

  private final ModuleFiles disk;
  private final Function<Path, String> reader;
  private final Realm realm;
  final BiConsumer<String, String> deprecations;
  private final Map<Path, Manifest> manifests = new HashMap<>();

  /**
   * @param deprecations takes the code and the message of a warning
   */
  Packages(
      ModuleFiles disk,
      Function<Path, String> reader,
      Realm realm,
      BiConsumer<String, String> deprecations) {
    this.deprecations = deprecations;
    this.reader = reader;
    this.disk = disk;
    this.realm = realm;
  }

  /** Returns where code in {@code folder} looks for packages, nearest first. */
  static List<Path> searchPath(Path folder) {
    List<Path> folders = new ArrayList<>();
    for (Path above = folder; above != null; above = above.getParent()) {
      if (!above.endsWith(NODE_MODULES)) {
        folders.add(above.resolve(NODE_MODULES));
      }
    }
    return folders;
  }

  /** Returns the package's name in a specifier such as {@code @scope/name/file}. */
  static String nameIn(String specifier) {
    int end = specifier.indexOf('/', specifier.startsWith("@") ? specifier.indexOf('/') + 1 : 0);
    return end < 0 ? specifier : specifier.substring(0, end);
  }

  @Nullable Manifest at(Path folder) {
    Manifest manifest = manifests.get(folder);
    if (manifest == null && disk.isFile(folder.resolve(Manifest.FILE_NAME))) {
      manifest = read(folder);
      manifests.put(folder, manifest);
    }
    return manifest;
  }

  private Manifest read(Path folder) {
    Path file = folder.resolve(Manifest.FILE_NAME);
    Optional<Map<String, Object>> fields = Json.members(realm, reader.apply(file), Manifest.FIELDS);
    if (fields.isEmpty()) {
      throw new Unresolved(ERR_INVALID_PACKAGE_CONFIG, "Invalid package config " + file + ".");
    }
    return new Manifest(folder, fields.get());
  }

  /** Returns the package that the files of {@code folder} belong to. */
  @Nullable Manifest around(@Nullable Path folder) {
    for (Path at = folder; at != null && !at.endsWith(NODE_MODULES); at = at.getParent()) {
      Manifest manifest = at(at);
      if (manifest != null) {
        return manifest;
      }
    }
    return null;
  }

  /** Returns a format as hooks name it, or null for JavaScript whose kind its syntax must tell. */
  @Nullable String formatOf(Path file, boolean stripsTypes) {
    String name = file.toString();
    int dot = name.lastIndexOf('.');
    String extension = dot > name.lastIndexOf('/') ? name.substring(dot) : "";
    if (extension.endsWith("ts") && !stripsTypes) {
      return null;
    }
    return switch (extension) {
      case ".mjs" -> "module";
      case ".cjs" -> "commonjs";
      case ".mts" -> "module-typescript";
      case ".cts" -> "commonjs-typescript";
      case ".ts" -> typeOf(file) == null ? "typescript" : typeOf(file) + "-typescript";
      case ".js", "" -> typeOf(file);
      default -> null;
    };
  }

  private @Nullable String typeOf(Path file) {
    Manifest scope = around(file.getParent());
    String type = scope == null ? "" : scope.text("type");
    return type.equals("module") || type.equals("commonjs") ? type : null;
  }

  /** Returns the file that stands for a folder: its package's {@code main}, or its index. */
  @Nullable Path mainOf(Path folder, List<String> extensions) {
    Path found = declaredMainOf(folder, extensions);
    return found != null ? found : withExtension(folder.resolve("index"), extensions);
  }

  @Nullable Path declaredMainOf(Path folder, List<String> extensions) {
    Manifest manifest = at(folder);
    if (manifest == null || manifest.text("main").isEmpty()) {
      return null;
    }
    Path main = folder.resolve(manifest.text("main")).normalize();
    Path found = disk.isFile(main) ? main : withExtension(main, extensions);
    return found != null ? found : withExtension(main.resolve("index"), extensions);
  }

  @Nullable Path withExtension(Path stem, List<String> extensions) {
    for (String extension : extensions) {
      Path file = disk.path(stem + extension);
      if (disk.isFile(file)) {
        return file;
      }
    }
    return null;
  }
}
