package dev.gyre.node.engine.realm;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraalVersionTest {
  @TempDir Path jar;

  @Test
  void acceptsTheGraalThatGyreDependsOn() {
    assertThatNoException().isThrownBy(GraalVersion::check);
  }

  @Test
  void namesOnlyThePartsThatWillNotDo() throws IOException {
    stamp("org.graalvm.polyglot", "25.0.1");
    stamp("org.graalvm.truffle", "25.1.0");
    try (URLClassLoader host = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
      assertThatIllegalStateException()
          .isThrownBy(() -> GraalVersion.check(host))
          .withMessageContaining(
              "needs GraalJS 25.0.x, but the class path has truffle-api 25.1.0, no js-language.");
    }
  }

  private void stamp(String module, String version) throws IOException {
    Path folder = Files.createDirectories(jar.resolve("META-INF/graalvm").resolve(module));
    Files.writeString(folder.resolve("version"), version + "\n");
  }
}
