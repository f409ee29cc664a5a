package dev.gyre.node.embed.modules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.node.embed.Gyre;
import dev.gyre.node.embed.JsModule;
import dev.gyre.node.embed.JsRuntime;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A package on the class path does the same in a folder, in a jar and in a jar within a jar. */
class ClassPathTest {
  private static final Path PACKED = Path.of("src/test/js/embed/packed").toAbsolutePath();

  @TempDir Path scratch;
  private Path home;
  private Path jar;

  @BeforeEach
  void pack() throws IOException {
    home = Files.createDirectories(scratch.toRealPath().resolve("my app+1 100% #2"));
    jar = jar(Files.createDirectories(home.resolve("lib")).resolve("ui.jar"), PACKED, ".");
  }

  private static Path jar(Path target, Path folder, String entry) {
    String[] arguments = {"cf", target.toString(), "-C", folder.toString(), entry};
    ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments);
    return target;
  }

  private void assertWorks(ClassLoader loader) throws IOException {
    Path granted = Files.createDirectories(scratch.toRealPath().resolve("granted"));
    try (JsRuntime js =
        Gyre.builder()
            .modulesOnClassPath(loader, "js")
            .allowWorkers()
            .allowWrite(granted)
            .start()) {
      JsModule cards = js.module("./cards/index.js");
      cards.call("readsItsOwnFiles", Object.class).join();
      cards.call("reachesNothingElse", Object.class, jar.toString()).join();
      cards.call("usesAGrantedFolder", Object.class, granted.toString()).join();
    }
  }

  private static URLClassLoader loaderOf(Path entry) throws IOException {
    return new URLClassLoader(new URL[] {entry.toUri().toURL()}, null);
  }

  /** Gives a URL in a scheme that only Spring Boot's loader knows. */
  @SuppressWarnings("deprecation")
  private static ClassLoader giving(String url) throws IOException {
    URL resource =
        new URL(
            null,
            url,
            new URLStreamHandler() {
              @Override
              protected URLConnection openConnection(URL unused) throws IOException {
                throw new IOException("A child JVM would not have this handler.");
              }
            });
    return new ClassLoader(null) {
      @Override
      public URL getResource(String name) {
        return resource;
      }
    };
  }

  @Test
  void inAFolder() throws IOException {
    assertWorks(loaderOf(PACKED));
  }

  @Test
  void inAJar() throws IOException {
    try (URLClassLoader loader = loaderOf(jar)) {
      assertWorks(loader);
    }
  }

  @Test
  void inAJarThatListsNoFolders() throws IOException {
    Path bare = jar(home.resolve("bare.jar"), PACKED, "js/cards/data/card.txt");
    try (URLClassLoader loader = loaderOf(bare)) {
      assertThat(loader.getResource("js")).isNull();
      assertThat(ModuleSource.onClassPath(loader, "js").folder()).isEqualTo(bare.resolve("js"));
    }
  }

  @Test
  void inAJarWithinAJar() throws IOException {
    URI outer = jar(home.resolve("app.jar"), home, "lib").toUri();
    String path = outer.getRawPath();
    assertWorks(giving("jar:nested:" + path + "/!lib/ui.jar!/js"));

    assertThat(ModuleSource.onClassPath(giving("jar:file:" + path + "!/lib/ui.jar!/js/"), "js"))
        .isEqualTo(new ModuleSource(home.resolve("app.jar/lib/ui.jar/js"), true));
  }

  @Test
  void whatIsNoFolderIsRefused() throws IOException {
    try (URLClassLoader loader = loaderOf(jar)) {
      assertThatThrownBy(() -> ModuleSource.onClassPath(loader, "secret.txt"))
          .hasMessage("There is no folder \"secret.txt\" on the class path.");
    }
    assertThatThrownBy(() -> ModuleSource.onClassPath(giving("vfs:/app.war/js"), "js"))
        .hasMessage("Modules must be in a folder or a jar, not vfs:/app.war/js");
  }
}
