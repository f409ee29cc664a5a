package dev.gyre.node.embed.modules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.machine.disk.Archive;
import dev.gyre.node.permissions.FileGrants;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a runtime's modules are.
 *
 * @param folder null if there are none but Node's own. It may lead through jars, as an {@link
 *     Archive} takes it.
 * @param isReadable whether {@code fs} may read the folder too
 */
public record ModuleSource(@Nullable Path folder, boolean isReadable) {
  public static final ModuleSource NONE = new ModuleSource(null, false);

  public static ModuleSource folder(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new IllegalArgumentException(
          "There is no folder of modules at " + folder.toAbsolutePath());
    }
    return new ModuleSource(realPath(folder), false);
  }

  /** No grant could name a folder in a jar, so one on the class path is readable wherever it is. */
  public static ModuleSource onClassPath(ClassLoader loader, String folder) {
    String name = folder.replaceFirst("^/", "");
    URL url = loader.getResource(name);
    Path path = url == null ? findUnlisted(loader, name) : pathOf(url);
    if (path == null || !Archive.isFolder(path)) {
      throw new IllegalArgumentException(
          "There is no folder \"" + folder + "\" on the class path.");
    }
    return new ModuleSource(Files.exists(path) ? realPath(path) : path, true);
  }

  /** Some tools give a jar no entries for its folders, and a class loader then finds none. */
  private static @Nullable Path findUnlisted(ClassLoader loader, String folder) {
    return classPathOf(loader)
        .filter(entry -> entry.toString().endsWith(".jar"))
        .map(jar -> jar.resolve(folder).normalize())
        .filter(Archive::isFolder)
        .findFirst()
        .orElse(null);
  }

  /** Returns the folders and jars of a class loader and of its parents. */
  public static Stream<Path> classPathOf(ClassLoader loader) {
    return Stream.iterate(loader, Objects::nonNull, ClassLoader::getParent)
        .flatMap(ModuleSource::ownClassPathOf);
  }

  private static Stream<Path> ownClassPathOf(ClassLoader loader) {
    if (loader instanceof URLClassLoader urls) {
      return Stream.of(urls.getURLs())
          .filter(url -> url.getProtocol().matches("file|jar"))
          .map(ModuleSource::pathOf);
    }
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> !entry.isEmpty() && loader.equals(ClassLoader.getSystemClassLoader()))
        .map(entry -> Path.of(entry).toAbsolutePath());
  }

  /**
   * Returns the path that leads to a class loader's resource, through any jars. Spring Boot writes
   * one as {@code jar:nested:/app.jar/!BOOT-INF/lib/ui.jar!/js}.
   */
  public static Path pathOf(URL url) {
    String[] schemeAndPath = url.toString().split("(?<=^(jar:)?(file|nested):)", 2);
    if (schemeAndPath.length < 2) {
      throw new IllegalArgumentException("Modules must be in a folder or a jar, not " + url);
    }
    String scheme = schemeAndPath[0];
    String path =
        scheme.startsWith("jar:") ? schemeAndPath[1].replace("!/", "/") : schemeAndPath[1];
    path = scheme.endsWith("nested:") ? path.replace("/!", "/") : path;
    try {
      String decoded = URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
      return Path.of(URI.create(new URI("file", null, decoded, null).toASCIIString())).normalize();
    } catch (URISyntaxException unusable) {
      throw new IllegalArgumentException("Cannot load modules from " + url, unusable);
    }
  }

  public static Path realPath(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      throw new IllegalArgumentException("There is nothing at " + path.toAbsolutePath(), missing);
    }
  }

  /** Returns the runtime's working directory. */
  public Path cwd() {
    return folder != null && Files.isDirectory(folder) ? folder : Path.of("").toAbsolutePath();
  }

  /** Returns what the host's specifiers are resolved from. */
  public String base() {
    return folder == null ? "." : folder.toString();
  }

  /** Returns the host's grants together with the modules. */
  public FileGrants grants(List<Path> readable, List<Path> writable) {
    List<Path> modules = Stream.ofNullable(folder).toList();
    Stream<Path> own = isReadable ? modules.stream() : Stream.of();
    return new FileGrants(modules, Stream.concat(own, readable.stream()).toList(), writable);
  }
}
