package dev.gyre.node.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.loop.world.World;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
final class StdinTest {
  private static final JsEngine ENGINE = new JsEngine();
  private static final Path FIXTURES = Path.of("src/test/js/stdin/fixtures").toAbsolutePath();

  @Test
  void inputComesBeforeTheVirtualClockMoves() {
    InputStream in = new ByteArrayInputStream("é\r\nlast".getBytes(UTF_8));
    assertThat(run(new VirtualWorld(), in, "lines.js")).isEqualTo("é\nlast\n");
  }

  @Test
  void closingReadlineEndsTheProgramWhileThePipeStaysOpen() throws IOException {
    try (PipedOutputStream writer = new PipedOutputStream()) {
      InputStream in = new PipedInputStream(writer);
      writer.write("one\nquit\n".getBytes(UTF_8));
      assertThat(run(new VirtualWorld(), in, "lines.js")).isEqualTo("one\n");
    }
  }

  @Test
  void aSilentPipeHoldsTheLoopOnlyWhileItIsWanted() throws IOException {
    for (String method : List.of("pause", "unref", "destroy")) {
      try (PipedOutputStream writer = new PipedOutputStream()) {
        InputStream in = new PipedInputStream(writer);
        assertThat(run(RealWorld.create(), in, "let-go.js", method)).isEqualTo("done\n");
      }
    }
  }

  private static String run(World world, InputStream in, String script, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Stdio stdio = new Stdio(in, out, out, descriptor -> false);
    Program.Entry entry = new Program.File(script);
    new Spec(
            ENGINE,
            Machine.real(world),
            new Program(entry, List.of(arguments), Map.of(), FIXTURES, "gyre", stdio))
        .run();
    return out.toString(UTF_8);
  }
}
