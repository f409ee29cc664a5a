package dev.gyre.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.node.host.Program;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScratchDiskTest {
  @TempDir Path temporary;

  private Path furnish() throws IOException {
    Path folder = Files.createDirectories(temporary.toRealPath().resolve("outer/cwd"));
    Files.writeString(folder.resolve("file"), "on the real disk");
    Files.createLink(folder.resolve("twin"), folder.resolve("file"));
    Files.writeString(Files.createDirectory(folder.resolve("folder")).resolve("file"), "inner");
    Files.createSymbolicLink(folder.resolve("link"), Path.of("folder"));
    return folder;
  }

  /** Any change to a file, even one that is undone, moves its ctime or its folder's. */
  private Map<Path, String> everything() throws IOException {
    Map<Path, String> all = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(temporary)) {
      for (Path path : paths.toList()) {
        String names = "unix:mode,ino,nlink,size,uid,gid,ctime,lastModifiedTime";
        String text = Files.isRegularFile(path, NOFOLLOW_LINKS) ? Files.readString(path) : "";
        all.put(path, new TreeMap<>(Files.readAttributes(path, names, NOFOLLOW_LINKS)) + text);
      }
    }
    return all;
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2", "3", "4", "5", "6", "7", "8"})
  void answersAsTheRealDiskDoesAndLeavesItUntouched(String seed) throws IOException {
    ByteArrayOutputStream real = new ByteArrayOutputStream();
    String script = Fixtures.path("disk/random-calls.js");
    Program program =
        Fixtures.program(furnish(), script, InputStream.nullInputStream(), real, seed);
    Map<Path, String> before = everything();

    Explorer explorer = new Explorer(Fixtures.ENGINE, program);
    Exploration found = explorer.explore(Bounds.DEFAULT);

    assertThat(everything()).isEqualTo(before);
    assertThat(explorer.notes()).singleElement().asString().contains("not kept");
    assertThat(new Spec(Fixtures.ENGINE, Machine.real(new VirtualWorld()), program).run()).isZero();
    assertThat(everything()).isNotEqualTo(before);
    assertThat(found.outcomes()).hasSize(1);
    assertThat(found.outcomes().get(0).lines())
        .containsExactlyElementsOf(real.toString(UTF_8).lines().toList());
  }

  @Test
  void reachesNoPipeSocketOrProcess() throws Exception {
    Path folder = furnish();
    assertThat(new ProcessBuilder("mkfifo", folder + "/pipe").start().waitFor()).isZero();
    Map<Path, String> before = everything();
    Process child = new ProcessBuilder("cat").start();
    try (ServerSocketChannel server = ServerSocketChannel.open()) {
      server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      server.configureBlocking(false);
      String port = Integer.toString(server.socket().getLocalPort());
      String script = Fixtures.path("disk/outside.js");
      Program program = Fixtures.program(folder, script, "pipe", port, Long.toString(child.pid()));

      Exploration found = new Explorer(Fixtures.ENGINE, program).explore(Bounds.DEFAULT);

      assertThat(found.outcomes().get(0).lines())
          .containsExactly(
              "null ok",
              "through stdout ok",
              "pipe ENOTSUP",
              "raw name ok",
              "kill EPERM",
              "connect ECONNREFUSED");
      assertThat(server.accept()).isNull();
      assertThat(child.isAlive()).isTrue();
      assertThat(everything()).isEqualTo(before);
    } finally {
      child.destroy();
    }
  }

  @Test
  void saysNothingOfAProgramThatOnlyReads() {
    Explorer explorer = Fixtures.explorer("steady/timer-or-read.js");
    explorer.explore(Bounds.DEFAULT);

    assertThat(explorer.notes()).isEmpty();
  }
}
