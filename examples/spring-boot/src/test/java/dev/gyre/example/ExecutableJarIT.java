package dev.gyre.example;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the jar as it is deployed, calls it, and stops it in the middle of a page. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExecutableJarIT {
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void servesAndShutsDownGracefully(boolean isolated, @TempDir Path folder) throws Exception {
    Path jar = Files.copy(Path.of("target/shop.jar"), folder.resolve("my shop.jar"));
    Process shop =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                QUICK_START,
                "-jar",
                jar.toString(),
                "--server.port=0",
                "--gyre.runtimes=1",
                "--gyre.isolated=" + isolated)
            .redirectErrorStream(true)
            .start();
    try {
      URI address = addressOf(shop);
      List<ProcessHandle> children = shop.children().toList();
      assertThat(children).hasSize(isolated ? 1 : 0);
      assertThat(rest(open(address, "/search/tea"))).contains("<li>Green tea: $4.50</li>");
      assertThat(rest(open(address, "/actuator/health"))).contains("\"gyre\":{");
      assertThat(rest(open(address, "/actuator/metrics/gyre.calls"))).contains("./page.mjs");

      InputStream unfinished = open(address, "/search/Mug");
      shop.toHandle().destroy();
      assertThat(rest(unfinished)).contains("<li>Mug: $9.00</li>").endsWith("</html>");
      shop.waitFor();
      assertThat(children).noneMatch(ProcessHandle::isAlive);
    } finally {
      shop.destroyForcibly();
    }
  }

  private static URI addressOf(Process shop) throws IOException {
    BufferedReader log = shop.inputReader();
    StringBuilder seen = new StringBuilder();
    for (String line = log.readLine(); line != null; line = log.readLine()) {
      seen.append(line).append('\n');
      if (line.contains("started on port")) {
        return URI.create("http://127.0.0.1:" + line.replaceFirst(".* port (\\d+).*", "$1"));
      }
    }
    throw new AssertionError("The shop did not start:\n" + seen);
  }

  private static InputStream open(URI address, String path) throws IOException {
    return address.resolve(path).toURL().openStream();
  }

  private static String rest(InputStream body) throws IOException {
    try (body) {
      return new String(body.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
