package dev.gyre.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.loop.world.World;
import dev.gyre.node.host.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Holds Gyre to Node 24 on the programs of {@code src/test/js/random/generate.js}. */
class RandomProgramsTest {
  private static final Path GENERATOR = Path.of("src/test/js/random/generate.js").toAbsolutePath();
  private static final Path ANSWERS = Path.of("src/test/resources/dev/gyre/node/node-answers.txt");
  private static final int RECORDED = 200;

  @TempDir Path folder;

  @Test
  void agreesWithRecordedAnswers() throws IOException {
    assertAgrees(programs(RECORDED), Files.readAllLines(ANSWERS), VirtualWorld::new);
  }

  /** Takes {@code -Dnode=COMMAND}, and records the first answers anew. */
  @Test
  @Timeout(1800)
  @EnabledIfSystemProperty(named = "node", matches = ".+")
  void agreesWithNodeItself() throws IOException, InterruptedException {
    List<String> programs = programs(Integer.getInteger("programs", 2000));
    List<String> answers = new ArrayList<>();
    for (String program : programs) {
      Process node =
          new ProcessBuilder(System.getProperty("node"), save(program).toString())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      if (!node.waitFor(1, TimeUnit.MINUTES)) {
        node.destroyForcibly();
        throw new AssertionError("Node does not end on seed " + (answers.size() + 1));
      }
      answers.add(answer(new String(node.getInputStream().readAllBytes(), UTF_8), node.waitFor()));
    }
    Files.createDirectories(ANSWERS.getParent());
    Files.write(ANSWERS, answers.subList(0, RECORDED));

    assertAgrees(programs, answers, VirtualWorld::new);
    assertAgrees(programs, answers, () -> RealWorld.discountingWarmUp(RealWorld.DEFAULT_WORKERS));
  }

  private void assertAgrees(List<String> programs, List<String> answers, Supplier<World> worlds)
      throws IOException {
    assertThat(answers).hasSameSizeAs(programs);
    SoftAssertions softly = new SoftAssertions();
    for (int i = 0; i < programs.size(); i++) {
      Run run = Run.of(new Program.File(save(programs.get(i)).toString()), worlds.get(), folder);
      softly
          .assertThat(answer(run.stdout(), run.exitCode()))
          .as("seed %d", i + 1)
          .isEqualTo(answers.get(i));
    }
    softly.assertAll();
  }

  private static List<String> programs(int count) {
    List<String> programs =
        Run.of("require('%s')(%d)".formatted(GENERATOR, count)).stdout().lines().toList();
    assertThat(programs).hasSize(count);
    return programs;
  }

  private Path save(String program) throws IOException {
    return Files.writeString(folder.resolve("program.js"), program);
  }

  private static String answer(String stdout, int exitCode) {
    return stdout.strip() + " -> " + exitCode;
  }
}
