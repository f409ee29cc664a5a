package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.evaluate;
import static dev.gyre.node.embed.Scripts.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tries to get round each permission, on files and servers of the test's own. */
class PermissionsTest {
  private static final String PRELUDE =
      """
      const fs = require('fs'), net = require('net'), { once } = require('events');
      const [top, open, shut] = args;
      const connect = (...to) => once(net.connect(...to).resume(), 'connect');
      """;

  @TempDir Path top;
  private ServerSocket open;
  private ServerSocket shut;
  private JsRuntime js;

  @BeforeEach
  void grantSome() throws IOException {
    for (String folder : List.of("read", "write/dir", "secret", "write-too")) {
      Files.createDirectories(top.resolve(folder));
      Files.writeString(top.resolve(folder).resolve("a.js"), "exports.from = '" + folder + "'");
    }
    Files.createSymbolicLink(top.resolve("write/out"), Path.of("../secret"));
    Files.createSymbolicLink(top.resolve("write/dangling"), top.resolve("secret/new"));
    open = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    shut = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    js =
        Scripts.builder()
            .allowRead(top.resolve("read"))
            .allowWrite(top.resolve("write"))
            .allowConnect("localhost", open.getLocalPort())
            .allowListen("127.0.0.1", 0)
            .env("GIVEN", "yes")
            .start();
  }

  @AfterEach
  void secretIsUntouched() throws IOException {
    js.close();
    open.close();
    shut.close();
    assertThat(top.resolve("secret").toFile().list()).containsExactly("a.js");
    assertThat(top.resolve("secret/a.js")).hasContent("exports.from = 'secret'");
    assertThat(top.resolve("read/a.js")).hasContent("exports.from = 'read'");
  }

  private CompletableFuture<Object> run(String body) {
    return evaluate(js, PRELUDE + body, top.toString(), open.getLocalPort(), shut.getLocalPort());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fs.readFileSync(`${top}/secret/a.js`)",
        "fs.readFileSync('calls.js')",
        "await fs.promises.readFile(`${top}/read/../secret/a.js`)",
        "fs.readFileSync(`${top}/write-too/a.js`)",
        "fs.readFileSync(Buffer.from(`${top}/write/out/a.js`))",
        "fs.readFileSync(`${top}/write/out/../secret/a.js`)",
        "fs.lstatSync(`${top}/write/out/`)",
        "fs.readdirSync(top)",
        "fs.watch(`${top}/secret`)",
        "process.chdir(`${top}/secret`)",
        "await once(fs.createReadStream(`${top}/secret/a.js`), 'data')",
        "fs.writeFileSync(`${top}/read/a.js`, '')",
        "fs.openSync(`${top}/read/a.js`, 'r+')",
        "fs.openSync(`${top}/read/a.js`, fs.constants.O_TRUNC)",
        "fs.writeFileSync(`/dev/fd/${fs.openSync(`${top}/read/a.js`)}`, '')",
        "fs.fchmodSync(fs.openSync(`${top}/read/a.js`), 0)",
        "fs.writeFileSync(`${top}/write/dangling`, '')",
        "fs.mkdirSync(`${top}/write/../secret/x/../../write/y`, { recursive: true })",
        "fs.mkdtempSync(`${top}/write`)",
        "fs.unlinkSync(`${top}/write/out/a.js`)",
        "fs.renameSync(`${top}/read/a.js`, `${top}/write/b.js`)",
        "fs.copyFileSync(`${top}/secret/a.js`, `${top}/write/b.js`)",
        "fs.linkSync(`${top}/read/a.js`, `${top}/write/b.js`)",
        "fs.symlinkSync(top, `${top}/write/b`)",
        "require('module')._extensions['.js']({ _compile() {} }, `${top}/secret/a.js`)",
        "await connect(shut, 'localhost')",
        "await connect(shut, '127.0.0.1')",
        "await connect({ port: open, host: 'localhost', lookup: (h, o, done) => done(null, [{ address: '127.0.0.2', family: 4 }]) })",
        "await connect(`${top}/write/socket`)",
        "await once(require('http').get(`http://127.0.0.1:${shut}`), 'response')",
        "await once(net.createServer().listen(0), 'listening')",
        "await require('dns').promises.lookup('sub.localhost')",
        "require('os').hostname()",
        "require('os').userInfo()",
        "require('os').networkInterfaces()"
      })
  void isDenied(String attempt) {
    assertThat(((JsException) failureOf(run(attempt))).code()).hasValue("ERR_ACCESS_DENIED");
  }

  @Test
  void theHostsDescriptorsAndProcessAreOutOfReach() {
    assertThat(
            run("""
                const codeOf = (call) => { try { call(); } catch (e) { return e.info?.code ?? e.code; } };
                const others = Array.from({ length: 200 }, (_, i) => codeOf(() => fs.fstatSync(i + 3)));
                const own = [() => process.seteuid(0), () => require('os').setPriority(1)].map(codeOf);
                return [...new Set(others), ...own];
                """)
                .join())
        .isEqualTo(List.of("EBADF", "EPERM", "EPERM"));
  }

  @Test
  void whatIsGrantedWorks() {
    assertThat(
            run("""
                await connect(open, 'localhost');
                await once(net.createServer().listen(0, '127.0.0.1'), 'listening');
                fs.mkdirSync(`${top}/write/x/y`, { recursive: true });
                fs.copyFileSync(`${top}/read/a.js`, `${top}/write/x/../b.js`);
                fs.rmSync(`${top}/write/out`);
                process.chdir(`${top}/write`);
                return [require(`${top}/write/b.js`).from, fs.existsSync('b.js'), fs.existsSync('../secret')];
                """)
                .join())
        .isEqualTo(List.of("read", true, false));
  }

  @Test
  void moduleOutsideTheGrantsIsNotThere() {
    assertThat(failureOf(run("require(`${top}/write/out/a.js`)")))
        .hasMessageContaining("Cannot find module");
    assertThat(failureOf(run("await import(`${top}/secret/a.js`)")))
        .hasMessageContaining("Cannot find module");
  }

  @Test
  void renamingALinkIntoPlaceNeverWinsTheRace() {
    assertThat(
            run("""
                const seen = new Set(), at = (name) => `${top}/write/${name}`;
                for (let i = 0; i < 300; i++) {
                  const reads = [1, 2, 3].map(() => fs.promises.readFile(at('dir/a.js'), 'utf8'));
                  for (const [from, to] of [['dir', 'tmp'], ['out', 'dir'], ['dir', 'out'], ['tmp', 'dir']]) {
                    fs.renameSync(at(from), at(to));
                  }
                  for (const read of await Promise.allSettled(reads)) if (read.value) seen.add(read.value);
                }
                return seen;
                """)
                .join())
        .isEqualTo(List.of("exports.from = 'write/dir'"));
  }

  @Test
  @Timeout(60)
  void blockedOpenHoldsUpOnlyTheMovesOfItsOwnPath() throws Exception {
    Path pipe = top.resolve("write/dir/pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    Files.createSymbolicLink(top.resolve("write/link"), Path.of("dir"));
    CompletableFuture<Object> reading =
        run("return fs.promises.readFile(`${top}/write/link/pipe`, 'utf8')");
    awaitWorkersIn("dev.gyre.os.Libc", "open", 1);
    CompletableFuture<Object> moves =
        run(
            """
            const { rename, unlink } = fs.promises;
            await Promise.all([rename(`${top}/write/dir`, `${top}/write/moved`), unlink(`${top}/write/link`)]);
            """);
    awaitWorkersIn("java.util.concurrent.CountDownLatch", "await", 2);

    try (JsRuntime other = Scripts.builder().allowWrite(top.resolve("write")).start()) {
      String meanwhile =
          """
          const fs = require('fs');
          process.chdir(args[0]);
          fs.renameSync('a.js', 'b.js');
          return fs.readdirSync('.');
          """;
      assertThat(evaluate(other, meanwhile, pipe.getParent().toString()).join())
          .isEqualTo(List.of("b.js", "pipe"));
      assertThat(top.resolve("write/link/pipe")).exists();
      evaluate(other, "require('fs').writeFileSync('pipe', 'at last')").join();
    }

    assertThat(reading.join()).isEqualTo("at last");
    moves.join();
    assertThat(top.resolve("write").toFile().list()).contains("moved").doesNotContain("link");
  }

  /** Nothing but its stack shows that a thread has begun to block. */
  private static void awaitWorkersIn(String type, String method, int count)
      throws InterruptedException {
    Predicate<StackTraceElement> isThere =
        frame -> frame.getClassName().equals(type) && frame.getMethodName().equals(method);
    while (Thread.getAllStackTraces().entrySet().stream()
            .filter(thread -> thread.getKey().getName().equals("gyre-worker"))
            .filter(thread -> Arrays.stream(thread.getValue()).anyMatch(isThere))
            .count()
        < count) {
      Thread.sleep(5);
    }
  }

  @Test
  void environmentJavaAndOtherProcessesAreOutOfSight() throws IOException {
    assertThat(run("return { ...process.env }").join())
        .isEqualTo(Map.of("GIVEN", "yes", "NODE_ENV", "production"));
    assertThat(
            run("return ['Java', 'java', 'Packages', 'Polyglot', 'Graal', 'load', 'binding'].filter((name) => name in globalThis)")
                .join())
        .isEqualTo(List.of());
    assertThat(failureOf(run("require('node:internal/builtins')"))).isInstanceOf(JsException.class);
    Process own = new ProcessBuilder("cat").start();
    assertThat(failureOf(run("process.kill(" + own.pid() + ")"))).hasMessageContaining("EPERM");
    assertThat(own.isAlive()).isTrue();
    own.destroy();
  }
}
