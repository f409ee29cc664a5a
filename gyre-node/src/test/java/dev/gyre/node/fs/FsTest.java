package dev.gyre.node.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Clock;
import dev.gyre.loop.world.Deadline;
import dev.gyre.loop.world.Footprint;
import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.loop.world.Work;
import dev.gyre.loop.world.World;
import dev.gyre.node.Run;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What fs does towards its host, which a script cannot see. */
class FsTest {
  private static Program.Entry script(String name) {
    return new Program.File(Path.of("src/test/js/fs", name).toAbsolutePath().toString());
  }

  @Test
  void theStandardDescriptorsAreTheProgramsOwn(@TempDir Path folder) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Stdio stdio =
        new Stdio(new ByteArrayInputStream("abcdé".getBytes(UTF_8)), out, err, fd -> false);
    Program.Entry entry = script("fixtures/standard-streams.js");

    new Spec(
            new JsEngine(),
            Machine.real(new VirtualWorld()),
            new Program(entry, List.of(), Map.of(), folder, "gyre", stdio))
        .run();

    assertThat(err.toString(UTF_8)).isEqualTo("warning");
    assertThat(out.toString(UTF_8)).isEqualTo("ab|cdé");
  }

  @Test
  void theWorldLearnsWhatEachCallTouches(@TempDir Path folder) throws IOException {
    Files.createDirectory(folder.resolve("x"));
    RecordingWorld world = new RecordingWorld();

    Run.of(script("fixtures/write-then-read.js"), world, folder);

    Footprint reads = Footprint.reads(folder.resolve("a").toString());
    Footprint writes = Footprint.writes(folder.resolve("a").toString());
    int fd = world.steps().get(1).footprint().descriptor();
    int second = world.steps().get(4).footprint().descriptor();
    assertThat(List.of(fd, second)).allMatch(number -> number > 2);
    assertThat(world.steps())
        .containsExactly(
            new Step("open", writes, true),
            new Step("write", writes.through(fd), true),
            new Step("close", reads.through(fd), false),
            new Step("open", reads, true),
            new Step("fstat", reads.through(second), true),
            new Step("read", reads.through(second), true),
            new Step("close", reads.through(second), false));
    assertThat(world.blocking).containsExactly(Footprint.ANYTHING);
  }

  @Test
  void aStepThatMayRunTheProgramsCodeIsNotInner(@TempDir Path folder) {
    RecordingWorld world = new RecordingWorld();

    Run.of(script("fixtures/replaced-write.js"), world, folder);

    assertThat(world.steps()).extracting(Step::inner).containsExactly(false, false, false);
  }

  @Test
  void filesLeftOpenAreClosedAtTheEnd(@TempDir Path folder) throws IOException {
    assumeTrue(Files.isDirectory(Path.of("/proc/self/fd")));

    Run run = Run.of(script("fixtures/leave-open.js"), new VirtualWorld(), folder);

    assertThat(run.stdout()).matches("\\d+\n");
    for (File link : new File("/proc/self/fd").listFiles()) {
      assertThat(link.getCanonicalPath())
          .isNotEqualTo(folder.resolve("left").toRealPath().toString());
    }
  }

  @Test
  void aWatchInVirtualTimeHasOneOrder(@TempDir Path folder) {
    Run run = Run.of(script("fixtures/watch.js"), new VirtualWorld(), folder);

    assertThat(run.stdout().lines())
        .containsExactly("moved", "rename a", "change a", "rename a", "rename b");
  }

  @Test
  void watchesWorkOnTheSystemsEventsToo(@TempDir Path folder) {
    Run run =
        Run.of(
            script("watch.test.js"),
            RealWorld.discountingWarmUp(RealWorld.DEFAULT_WORKERS),
            folder);

    assertThat(run.exitCode()).as(run.stderr()).isZero();
  }

  private record Step(String name, Footprint footprint, boolean inner) {}

  private static final class RecordingWorld implements World {
    final List<Footprint> blocking = new ArrayList<>();
    private final List<Operation<?>> submitted = new ArrayList<>();
    private final World inner = new VirtualWorld();

    List<Step> steps() {
      return submitted.stream()
          .map(
              each ->
                  new Step(
                      each.kind().name(), each.kind().footprint(), each.callback().wasInnerStep()))
          .toList();
    }

    @Override
    public void submit(Work work) {
      submitted.add((Operation<?>) work);
      inner.submit(work);
    }

    @Override
    public void beforeBlockingCall(Footprint footprint) {
      blocking.add(footprint);
    }

    @Override
    public Clock clock() {
      return inner.clock();
    }

    @Override
    public void poll(boolean mayWait, @Nullable Deadline nextTimer, Events events) {
      inner.poll(mayWait, nextTimer, events);
    }

    @Override
    public void wakeUp() {
      inner.wakeUp();
    }

    @Override
    public void close() {
      inner.close();
    }
  }
}
