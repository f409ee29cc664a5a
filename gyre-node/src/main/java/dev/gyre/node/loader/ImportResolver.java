package dev.gyre.node.loader;

import static dev.gyre.node.loader.Unresolved.Code.ERR_INVALID_MODULE_SPECIFIER;
import static dev.gyre.node.loader.Unresolved.Code.ERR_MODULE_NOT_FOUND;
import static dev.gyre.node.loader.Unresolved.Code.ERR_PACKAGE_IMPORT_NOT_DEFINED;
import static dev.gyre.node.loader.Unresolved.Code.ERR_UNSUPPORTED_DIR_IMPORT;
import static dev.gyre.node.loader.Unresolved.Code.ERR_UNSUPPORTED_RESOLVE_REQUEST;
import static dev.gyre.node.loader.Unresolved.importedFrom;

import dev.gyre.node.machine.disk.ModuleFiles;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the specifier of an {@code import} into a URL. */
final class ImportResolver {
  private static final List<String> MAIN_EXTENSIONS = List.of(".js", ".json", ".node");

  private final ModuleFiles disk;
  private final Packages packages;
  private final Rules rules;

  ImportResolver(ModuleFiles disk, Packages packages, Rules rules) {
    this.disk = disk;
    this.packages = packages;
    this.rules = rules;
  }

  String resolve(String specifier, String parentUrl) {
    if (BuiltinNames.idOf(specifier) != null || FileUrl.hasScheme(specifier)) {
      if (!FileUrl.isFileUrl(specifier)) {
        return FileUrl.hasScheme(specifier) ? specifier : BuiltinNames.SCHEME + specifier;
      }
    } else if (!FileUrl.isFileUrl(parentUrl)) {
      throw new Unresolved(
          ERR_UNSUPPORTED_RESOLVE_REQUEST,
          "Failed to resolve module specifier \"%s\" from \"%s\": Invalid relative URL or base scheme is not hierarchical."
              .formatted(specifier, parentUrl));
    }
    FileUrl parent = parse(FileUrl.isFileUrl(parentUrl) ? parentUrl : "/");
    Asker asker = rules.asker(parent.pathname());
    if (FileUrl.isRelative(specifier) || FileUrl.isFileUrl(specifier)) {
      return existing(locate(specifier, parent, asker), asker);
    }
    return specifier.startsWith("#")
        ? fromImports(specifier, parent.folder(), asker)
        : fromPackage(specifier, parent.folder(), asker);
  }

  private static FileUrl locate(String specifier, FileUrl parent, Asker asker) {
    try {
      return FileUrl.resolve(parent.folder(), specifier);
    } catch (Unresolved bad) {
      throw new Unresolved(bad.code, bad.getMessage() + importedFrom(asker.name()));
    }
  }

  /** Returns the root of a package that is named, or the package around a file or a folder. */
  @Nullable Manifest manifestFor(String specifier, String parentUrl) {
    boolean isPath = FileUrl.isRelative(specifier) || FileUrl.isFileUrl(specifier);
    if (!isPath && FileUrl.isFileUrl(parentUrl)) {
      Path folder = folderOf(Packages.nameIn(specifier), parse(parentUrl).folder());
      if (folder != null) {
        return packages.at(folder);
      }
    }
    try {
      String url = resolve(specifier, parentUrl);
      return FileUrl.isFileUrl(url) ? packages.around(parse(url).folder()) : null;
    } catch (Unresolved failure) {
      if (failure.code != ERR_UNSUPPORTED_DIR_IMPORT) {
        throw failure;
      }
      return packages.around(parse(String.valueOf(failure.properties.get("url"))).path());
    }
  }

  FileUrl parse(String url) {
    return FileUrl.resolve(disk.path("/"), url);
  }

  /** Resolves a name that starts with {@code #}. */
  String fromImports(String name, Path folder, Asker asker) {
    if (name.equals("#") || name.endsWith("/")) {
      throw invalid(name, "is not a valid internal imports specifier name", asker);
    }
    Manifest scope = packages.around(folder);
    String target = scope == null ? null : new PackageMap(scope, name, asker).imported();
    if (scope == null || target == null) {
      throw new Unresolved(
          ERR_PACKAGE_IMPORT_NOT_DEFINED,
          "Package import specifier \"%s\" is not defined%s%s"
              .formatted(
                  name,
                  scope == null ? "" : " in package " + scope.file(),
                  importedFrom(asker.name())));
    } else if (target.startsWith("./")) {
      return existing(FileUrl.resolve(scope.folder(), target), asker);
    }
    return BuiltinNames.idOf(target) != null
        ? BuiltinNames.SCHEME + target
        : fromPackage(target, scope.folder(), asker);
  }

  private String fromPackage(String specifier, Path from, Asker asker) {
    String name = Packages.nameIn(specifier);
    if (name.startsWith(".")
        || name.contains("%")
        || name.contains("\\")
        || (name.startsWith("@") && !name.contains("/"))) {
      throw invalid(specifier, "is not a valid package name", asker);
    }
    String subpath = "." + specifier.substring(name.length());
    Path folder = folderOf(name, from);
    if (folder == null) {
      throw notFound("package '" + name + "'", asker);
    }
    Manifest manifest = manifestAt(folder, specifier, asker);
    if (manifest != null && manifest.exports() != null) {
      subpath = new PackageMap(manifest, subpath, asker).exported();
    } else if (subpath.equals(".")) {
      Path main = packages.mainOf(folder, MAIN_EXTENSIONS);
      if (main == null) {
        throw notFound("package '" + folder.resolve("index.js") + "'", asker);
      } else if (manifest != null
          && manifest.text("type").equals("module")
          && !main.equals(folder.resolve(manifest.text("main")).normalize())) {
        packages.deprecations.accept(
            "DEP0151",
            "%s should name %s in \"main\" or \"exports\". Guessing the main file of an ES module is deprecated."
                .formatted(manifest.file(), folder.relativize(main)));
      }
      return existing(FileUrl.of(main), asker);
    }
    return existing(FileUrl.resolve(folder, subpath), asker);
  }

  private @Nullable Manifest manifestAt(Path folder, String specifier, Asker asker) {
    try {
      return packages.at(folder);
    } catch (Unresolved invalid) {
      throw new Unresolved(
          invalid.code,
          "Invalid package config %s while importing \"%s\" from %s."
              .formatted(folder.resolve(Manifest.FILE_NAME), specifier, asker.name()));
    }
  }

  private @Nullable Path folderOf(String name, Path from) {
    Manifest own = packages.around(from);
    if (own != null && own.exports() != null && own.text("name").equals(name)) {
      return own.folder();
    }
    for (Path modules : Packages.searchPath(from)) {
      if (!name.isEmpty() && disk.isDirectory(modules.resolve(name))) {
        return modules.resolve(name);
      }
    }
    return null;
  }

  private String existing(FileUrl url, Asker asker) {
    if (url.endsInSlash() || disk.isDirectory(url.path())) {
      throw new Unresolved(
              ERR_UNSUPPORTED_DIR_IMPORT,
              "Directory import '%s' is not supported resolving ES modules%s"
                  .formatted(url.pathname(), importedFrom(asker.name())))
          .with("url", url.href());
    } else if (!disk.isFile(url.path())) {
      throw notFound("module '" + url.path() + "'", asker).with("url", url.href());
    }
    return url.at(rules.identity(disk, url.path())).href();
  }

  private static Unresolved notFound(String what, Asker asker) {
    return new Unresolved(ERR_MODULE_NOT_FOUND, "Cannot find " + what + importedFrom(asker.name()));
  }

  private static Unresolved invalid(String specifier, String fault, Asker asker) {
    return new Unresolved(
        ERR_INVALID_MODULE_SPECIFIER,
        "Invalid module \"" + specifier + "\" " + fault + importedFrom(asker.name()));
  }
}
