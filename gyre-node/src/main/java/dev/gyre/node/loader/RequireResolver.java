package dev.gyre.node.loader;

import static dev.gyre.node.loader.Unresolved.Code.ERR_MODULE_NOT_FOUND;
import static dev.gyre.node.loader.Unresolved.Code.MODULE_NOT_FOUND;

import dev.gyre.node.machine.disk.ModuleFiles;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the argument of {@code require} into the real path of a file. */
final class RequireResolver {
  private final ModuleFiles disk;
  private final Packages packages;
  private final Rules rules;

  RequireResolver(ModuleFiles disk, Packages packages, Rules rules) {
    this.disk = disk;
    this.packages = packages;
    this.rules = rules;
  }

  /** Looks in each of {@code folders} in turn. */
  @Nullable String find(String request, List<String> folders, List<String> extensions) {
    if (request.indexOf('\0') >= 0) {
      return null;
    }
    for (String folder : request.startsWith("/") ? List.of("/") : folders) {
      Path found = findIn(disk.path(folder), request, extensions);
      if (found != null) {
        return rules.identity(disk, found).toString();
      }
    }
    return null;
  }

  private @Nullable Path findIn(Path folder, String request, List<String> extensions) {
    if (!FileUrl.isRelative(request)) {
      if (!disk.isDirectory(folder)) {
        return null;
      }
      Manifest manifest = packages.at(folder.resolve(Packages.nameIn(request)));
      if (manifest != null && manifest.exports() != null) {
        return exported(manifest, request, null);
      }
    }
    Path path = folder.resolve(request).normalize();
    if (!FileUrl.namesFolder(request)) {
      Path file = disk.isFile(path) ? path : packages.withExtension(path, extensions);
      if (file != null) {
        return file;
      }
    }
    return disk.isDirectory(path) ? mainOf(path, request, extensions) : null;
  }

  private @Nullable Path mainOf(Path folder, String request, List<String> extensions) {
    Path main = packages.mainOf(folder, extensions);
    Manifest manifest = packages.at(folder);
    if (manifest == null || manifest.text("main").isEmpty()) {
      return main;
    } else if (main == null) {
      throw new Unresolved(
              MODULE_NOT_FOUND,
              "Cannot find module '%s'. Please verify that the package.json has a valid \"main\" entry"
                  .formatted(folder.resolve(manifest.text("main")).normalize()))
          .with("path", manifest.file().toString())
          .with("requestPath", request);
    } else if (packages.declaredMainOf(folder, extensions) == null) {
      packages.deprecations.accept(
          "DEP0128",
          "Invalid 'main' field in '%s' of '%s'. Please either fix that or report it to the module author"
              .formatted(manifest.file(), manifest.text("main")));
    }
    return main;
  }

  /** Looks in the package that {@code parent} belongs to: at its imports, and its own name. */
  @Nullable String findInOwnPackage(String request, String parent) {
    Manifest scope =
        FileUrl.isRelative(request) ? null : packages.around(disk.path(parent + "/.."));
    if (scope == null) {
      return null;
    } else if (request.startsWith("#") && scope.imports() != null) {
      return imported(scope, request, parent);
    } else if (scope.exports() != null && scope.text("name").equals(Packages.nameIn(request))) {
      return rules.identity(disk, exported(scope, request, parent)).toString();
    }
    return null;
  }

  private @Nullable String imported(Manifest scope, String request, String parent) {
    ImportResolver resolver = new ImportResolver(disk, packages, rules);
    try {
      String url = resolver.fromImports(request, scope.folder(), rules.asker(parent));
      return FileUrl.isFileUrl(url) ? resolver.parse(url).pathname() : url;
    } catch (Unresolved failure) {
      if (failure.code != ERR_MODULE_NOT_FOUND) {
        throw failure;
      }
      return null;
    }
  }

  private Path exported(Manifest manifest, String request, @Nullable String parent) {
    String subpath = "." + request.substring(Packages.nameIn(request).length());
    String target = new PackageMap(manifest, subpath, rules.asker(parent)).exported();
    Path file = FileUrl.resolve(manifest.folder(), target).path();
    if (!disk.isFile(file)) {
      throw new Unresolved(MODULE_NOT_FOUND, "Cannot find module '" + file + "'")
          .with("path", manifest.file().toString());
    }
    return file;
  }
}
