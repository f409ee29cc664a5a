package dev.gyre.net;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NettyVersionTest {
  @Test
  void acceptsTheNettyThatGyreDependsOn() {
    assertThatNoException().isThrownBy(NettyVersion::check);
  }

  @Test
  void namesWhatItFoundAndWhatIsNeeded(@TempDir Path jar) throws IOException {
    Path folder = Files.createDirectories(jar.resolve("META-INF/maven/io.netty/netty-transport"));
    Files.writeString(folder.resolve("pom.properties"), "version=4.1.118.Final\n");
    try (URLClassLoader host = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
      assertThatIllegalStateException()
          .isThrownBy(() -> NettyVersion.check(host))
          .withMessageContainingAll(
              "Netty 4.2.8 or later",
              "netty-transport 4.1.118.Final",
              "no known version of netty-common",
              "netty-bom");
    }
  }
}
