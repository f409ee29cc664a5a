package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.gyre.cli.serve.Client;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("alone")
@Timeout(600)
class ServeCommandIT {
  @TempDir Path folder;
  private Process server;

  /** Starts the server through the launcher, and returns its address. */
  private String serve() throws IOException {
    server =
        new ProcessBuilder(Shell.ROOT.resolve("gyre").toString(), "serve", "--port", "0")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    return server.inputReader(UTF_8).readLine();
  }

  @AfterEach
  void stop() {
    if (server != null) {
      server.destroyForcibly();
    }
  }

  @Test
  void workersDieWithAServerThatIsKilled() throws IOException {
    String address = serve();
    assertThat(address).matches("http://127\\.0\\.0\\.1:\\d+/#token=[0-9a-f]{32}");
    assertThat(Client.of(address).post("/run", "console.log(6 * 7)").body()).contains("42");
    List<ProcessHandle> workers = server.children().toList();
    assertThat(workers).hasSize(2);

    server.destroyForcibly();

    workers.forEach(worker -> assertThat(worker.onExit().join().isAlive()).isFalse());
  }

  @Test
  void portThatCannotBeHadIsNamed() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Shell shell = Shell.run(folder, "$GYRE serve --port " + taken.getLocalPort());

      assertThat(shell.stderr()).contains("port " + taken.getLocalPort(), "in use", "--port");
      assertThat(shell.exitCode()).isEqualTo(2);
    }
    assertThat(Shell.run(folder, "$GYRE serve --port 70000").stderr()).contains("65535");
  }

  @Test
  void pageWorksInChromium() throws IOException {
    String chromium = Shell.run(folder, "command -v chromium").stdout().strip();
    if (chromium.isEmpty()) {
      assertThat(System.getenv("CI")).as("CI needs chromium on the PATH").isNotEqualTo("true");
      String message = "Skipped the playground's browser tests: chromium is not on the PATH.";
      System.err.println(message);
      abort(message);
    }
    Path tests = Shell.ROOT.resolve("playground/test/all.test.mjs");

    Shell node =
        Shell.run(
            folder, "CHROMIUM='%s' PLAYGROUND='%s' node '%s'".formatted(chromium, serve(), tests));

    assertThat(node.exitCode()).as(node.stdout() + node.stderr()).isZero();
  }
}
