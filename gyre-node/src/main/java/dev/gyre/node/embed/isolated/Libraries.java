package dev.gyre.node.embed.isolated;

import dev.gyre.node.embed.modules.ModuleSource;
import dev.gyre.node.machine.disk.Archive;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The jars that a child runs on: all that the host's Gyre can see, on the class path or the module
 * path. Jars within a jar, as Spring Boot packs them, are first copied to a private folder.
 *
 * @param compiler the four jars of the JIT, or none if one is missing
 */
record Libraries(List<Path> classPath, List<Path> compiler, Optional<Path> unpacked) {
  /** The start of each jar's name, and a class that it has. */
  private static final Map<String, String> COMPILER =
      Map.of(
          "compiler", "jdk/graal/compiler/core/GraalCompiler.class",
          "truffle-compiler", "com/oracle/truffle/compiler/TruffleCompiler.class",
          "collections", "org/graalvm/collections/EconomicMap.class",
          "word", "org/graalvm/word/WordBase.class");

  private static @Nullable Libraries found;

  /** A cleaner of old temporary files may have been at the copies since the last time. */
  static synchronized Libraries find() {
    if (found == null || !found.classPath().stream().allMatch(Files::exists)) {
      try {
        found = of(Libraries.class.getClassLoader());
      } catch (IOException | UncheckedIOException unwritable) {
        throw new IllegalStateException(
            "Cannot unpack the jars for a child JVM under java.io.tmpdir.", unwritable);
      }
    }
    return found;
  }

  static Libraries of(ClassLoader loader) throws IOException {
    Map<Path, Path> files = new LinkedHashMap<>();
    Path folder = null;
    for (Path entry : entries(loader)) {
      if (Files.exists(entry)) {
        files.put(entry, entry);
      } else if (entry.toString().endsWith(".jar")) {
        try (Archive outer = Archive.open(Objects.requireNonNull(entry.getParent()))) {
          if (outer != null) {
            folder = folder == null ? temporaryFolder() : folder;
            Path copy = folder.resolve(files.size() + "-" + entry.getFileName());
            Files.copy(outer.entryAt(entry), copy);
            copy.toFile().deleteOnExit();
            files.put(entry, copy);
          }
        }
      }
    }
    List<Path> compiler = new ArrayList<>();
    COMPILER.forEach(
        (name, member) -> {
          URL url = loader.getResource(member);
          Path jar = url == null ? null : jarOf(url, member);
          // A jar into which all were merged is no module.
          if (jar != null && jar.getFileName().toString().contains(name + "-")) {
            compiler.add(files.getOrDefault(jar, jar));
          }
        });
    return new Libraries(
        List.copyOf(files.values()),
        compiler.size() == COMPILER.size() ? compiler : List.of(),
        Optional.ofNullable(folder));
  }

  private static @Nullable Path jarOf(URL url, String member) {
    Path path = url.getProtocol().equals("jar") ? ModuleSource.pathOf(url) : null;
    for (int up = Path.of(member).getNameCount(); up > 0 && path != null; up--) {
      path = path.getParent();
    }
    return path;
  }

  private static List<Path> entries(ClassLoader loader) {
    Stream<Path> modules =
        Stream.of(Libraries.class.getModule().getLayer(), ModuleLayer.boot())
            .filter(Objects::nonNull)
            .flatMap(layer -> layer.configuration().modules().stream())
            .flatMap(module -> module.reference().location().stream())
            .filter(location -> location.getScheme().equals("file"))
            .map(Path::of);
    return Stream.concat(modules, ModuleSource.classPathOf(loader)).distinct().toList();
  }

  private static Path temporaryFolder() throws IOException {
    Path folder = Files.createTempDirectory("gyre-jars");
    folder.toFile().deleteOnExit();
    return folder;
  }

  /** Several children may do this at once. */
  static void remove(Path folder) {
    File[] jars = folder.toFile().listFiles();
    Stream.concat(Stream.of(jars == null ? new File[0] : jars), Stream.of(folder.toFile()))
        .forEach(File::delete);
  }
}
