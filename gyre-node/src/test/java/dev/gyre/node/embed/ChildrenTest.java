package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.evaluate;
import static dev.gyre.node.embed.Scripts.failureOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class ChildrenTest {
  private static final String PRELUDE =
      "const cp = require('child_process'); const { once } = require('events');";

  private static RuntimeBuilder granted() {
    return Scripts.builder().allowChildProcesses();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cp.spawn('true')", "cp.execSync('true')", "cp.fork('x')"})
  void deniedUntilGranted(String call) {
    try (JsRuntime js = Scripts.builder().start()) {
      assertThat(failureOf(evaluate(js, PRELUDE + call)))
          .hasMessageContaining("allowChildProcesses");
    }
  }

  @Test
  void childGetsTheRuntimesOutputAndEnvironmentRatherThanTheJvms() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String body =
        """
        process.env.ONLY = 'this';
        cp.spawnSync('env', { stdio: 'inherit' });
        await once(cp.spawn('echo', ['later'], { stdio: 'inherit' }), 'exit');
        """;
    try (JsRuntime js = granted().output(out, out).start()) {
      evaluate(js, PRELUDE + body).join();
    }
    assertThat(out.toString(UTF_8)).isEqualTo("NODE_ENV=production\nONLY=this\nlater\n");
  }

  @Test
  void childThatIsGyreHasItsParentsRightsAndNoMore(@TempDir Path top) throws IOException {
    Path open = Files.writeString(Files.createDirectory(top.resolve("open")).resolve("a"), "yes");
    Path shut = Files.writeString(top.resolve("shut"), "no");
    String body =
        """
        const read = `const read = (path) => { try { return fs.readFileSync(path, 'utf8'); } catch (e) { return e.code; } };
          process.send(process.argv.slice(1).map(read).join(' '));`;
        const stdio = ['ignore', 'ignore', 'ignore', 'ipc'];
        return (await once(cp.spawn(process.execPath, ['-e', read, ...args], { stdio }), 'message'))[0];
        """;
    try (JsRuntime js = granted().allowRead(top.resolve("open")).start()) {
      assertThat(evaluate(js, PRELUDE + body, open.toString(), shut.toString()).join())
          .isEqualTo("yes ERR_ACCESS_DENIED");
    }
  }

  @Test
  void closingKillsChildrenAndTheirs() throws Exception {
    String body =
        """
        const child = cp.spawn('sh', ['-c', 'trap "" TERM; sleep 600 & echo $!; wait'], { detached: true });
        return `${child.pid} ${await once(child.stdout, 'data')}`;
        """;
    ProcessHandle child;
    Path grandchild;
    try (JsRuntime js = granted().start()) {
      String[] pids = evaluate(js, PRELUDE + body).join().toString().strip().split(" ", 2);
      child = ProcessHandle.of(Long.parseLong(pids[0])).orElseThrow();
      grandchild = Path.of("/proc", pids[1], "cwd");
      assertThat(grandchild).exists();
    }
    assertThat(child.isAlive()).isFalse();
    // An orphan may stay a zombie, which has no folder, for as long as init pleases.
    for (int tries = 0; tries < 1000 && Files.exists(grandchild); tries++) {
      TimeUnit.MILLISECONDS.sleep(10);
    }
    assertThat(Files.exists(grandchild)).isFalse();
  }

  @Test
  void deadlineEndsABlockingCallAndItsChild() {
    try (JsRuntime js = granted().deadline(Duration.ofSeconds(2)).start()) {
      assertThat(failureOf(evaluate(js, PRELUDE + "cp.spawnSync('sleep', ['601'])"))).isNotNull();
    }
    assertThat(ProcessHandle.current().children())
        .noneMatch(each -> each.info().commandLine().orElse("").endsWith("sleep 601"));
  }
}
