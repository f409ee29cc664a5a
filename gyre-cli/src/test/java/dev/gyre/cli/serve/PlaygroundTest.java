package dev.gyre.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.gyre.cli.serve.Client.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaygroundTest {
  private static final String OUTPUT = "{\"type\":\"output\"";
  private static final String RACE =
      "setTimeout(() => console.log('timer')); setImmediate(() => console.log('immediate'))";

  private static Playground playground;
  private static Client client;

  @BeforeAll
  static void start() throws IOException {
    playground = new Playground(0);
    client = Client.of(playground.address());
  }

  @AfterAll
  static void stop() {
    playground.close();
  }

  /** Returns the value of each field of that name, at any depth. */
  private static List<String> fields(String name, String json) throws IOException {
    List<String> values = new ArrayList<>();
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      while (parser.nextToken() != null) {
        if (parser.currentToken().isScalarValue() && name.equals(parser.currentName())) {
          values.add(parser.getText());
        }
      }
    }
    return values;
  }

  private static String printedIn(Reply reply) throws IOException {
    assertThat(reply.status()).as(reply.body()).isEqualTo(200);
    String trace = fields("trace", reply.body()).get(0);
    List<String> writes = trace.lines().filter(line -> line.startsWith(OUTPUT)).toList();
    return String.join("", fields("text", String.join("\n", writes))).strip();
  }

  private static String printedBy(String source) throws IOException {
    return printedIn(client.post("/run", source));
  }

  @Test
  void everyJobWantsTheToken() {
    String wrong = "Authorization: Bearer " + Gate.secret();
    for (String path : List.of("/run", "/search", "/search-on")) {
      assertThat(client.send("POST " + path, "1", client.host()).status()).isEqualTo(401);
      assertThat(client.send("POST " + path, "1", client.host(), wrong).status()).isEqualTo(401);
    }
    assertThat(new Gate(client.port()).address()).isNotEqualTo(playground.address());
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1:PORT, http://127.0.0.1:PORT, 200",
    "localhost:PORT, http://localhost:PORT, 200",
    "other.test:PORT, http://other.test:PORT, 403",
    "127.0.0.1:PORT.other.test, http://127.0.0.1:PORT, 403",
    "127.0.0.1:PORT, http://other.test, 403",
    "127.0.0.1:PORT, http://127.0.0.1:1, 403",
    "127.0.0.1:PORT, null, 403"
  })
  void onlyItsOwnPageMayAsk(String host, String origin, int status) {
    String port = Integer.toString(client.port());
    String[] headers = {
      "Host: " + host.replace("PORT", port),
      "Origin: " + origin.replace("PORT", port),
      client.authorization()
    };

    assertThat(client.send("POST /run", "1", headers).status()).isEqualTo(status);
    assertThat(client.send("GET /", "", headers).status()).isEqualTo(status);
  }

  @Test
  void pageHoldsNoTokenAndMayLoadNothingElse() {
    Reply page = client.send("GET /", "", client.host());

    assertThat(page.body()).contains("Gyre playground").doesNotContain(client.token());
    assertThat(page.head())
        .contains("default-src 'none'", "frame-ancestors 'none'", "no-referrer")
        .doesNotContain("unsafe");
    assertThat(client.send("GET /licences.txt", "", client.host()).body())
        .contains("@codemirror/view", "@lezer/javascript", "MIT");
  }

  @Test
  void badRequestsAreNamed() {
    assertThat(client.post("/run", " ".repeat(Caps.SOURCE_BYTES)).status()).isEqualTo(200);
    assertThat(client.post("/run", " ".repeat(Caps.SOURCE_BYTES + 1)).body()).contains("200 kB");
    assertThat(client.post("/run?fast", "1").status()).isEqualTo(400);
    assertThat(client.post("/run?replay=nonsense", "1").body()).containsIgnoringCase("token");
    assertThat(client.post("/", "1").status()).isEqualTo(405);
    assertThat(client.send("GET /../Gate.class", "", client.host()).status()).isEqualTo(404);
  }

  @Test
  void eachOutcomeReplays() throws IOException {
    String found = client.post("/search", RACE).body();
    List<String> tokens = fields("token", found);

    assertThat(fields("text", found)).startsWith("timer", "immediate", "immediate", "timer");
    Reply second = client.post("/run?replay=" + tokens.get(1) + "," + tokens.get(0), RACE);
    assertThat(printedIn(second)).isEqualTo("immediate\ntimer");
    assertThat(fields("event", second.body())).doesNotContain("0");
    Reply foreign = client.post("/run?replay=" + tokens.get(1), "console.log(1)");
    assertThat(fields("problem", foreign.body())).hasSize(1);
  }

  @Test
  void scriptSeesNoRealFile(@TempDir Path folder) throws IOException {
    Path secret = Files.writeString(folder.resolve("secret.txt"), "secret");
    Path made = folder.resolve("made.txt");

    assertThat(
            printedBy(
                """
                const fs = require('fs');
                console.log(fs.readdirSync('/', { recursive: true }).sort().join());
                console.log(fs.existsSync('%s'));
                fs.mkdirSync('%s', { recursive: true });
                fs.writeFileSync('%s', '');
                """
                    .formatted(secret, folder, made)))
        .isEqualTo("playground,playground/main.js,tmp\nfalse");
    assertThat(made).doesNotExist();
  }

  @Test
  void scriptReachesNoRealSocket() throws IOException {
    try (ServerSocketChannel real = ServerSocketChannel.open()) {
      real.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
          .configureBlocking(false);

      assertThat(
              printedBy(
                  "require('net').connect(%d, '127.0.0.1').on('error', (e) => console.log(e.code))"
                      .formatted(real.socket().getLocalPort())))
          .isEqualTo("ECONNREFUSED");
      assertThat(real.accept()).isNull();
    }
  }

  @Test
  void scriptSeesNoEnvironmentAndNoJava() throws IOException {
    assertThat(
            printedBy(
                "console.log(JSON.stringify(process.env), typeof Java, typeof Packages,"
                    + " typeof java, typeof Polyglot, typeof load, typeof binding)"))
        .isEqualTo("{}" + " undefined".repeat(6));
  }

  @Test
  void scriptLearnsNothingOfTheMachine() throws IOException {
    assertThat(
            printedBy(
                """
                const os = require('os');
                const asks = [os.hostname, os.userInfo, os.homedir, os.networkInterfaces, os.release,
                  () => process.ppid, () => process.kill(%d, 0)];
                for (const ask of asks) {
                  try { console.log(ask()); } catch (error) { console.log(error.code); }
                }
                console.log(process.execPath);
                """
                    .formatted(ProcessHandle.current().pid())))
        .isEqualTo("ERR_ACCESS_DENIED\n".repeat(6) + "EPERM\ngyre");
  }

  @Test
  void workerIsConfinedAsItsScriptIs() throws IOException {
    assertThat(
            printedBy(
                """
                const { Worker, isMainThread } = require('worker_threads');
                if (isMainThread) new Worker(__filename);
                else {
                  console.log(require('fs').readdirSync('/').sort().join());
                  for (const ask of [require('os').hostname, () => require('child_process').execSync('true')]) {
                    try { ask(); } catch (error) { console.log(error.code); }
                  }
                }
                """))
        .isEqualTo("playground,tmp\nERR_ACCESS_DENIED\nERR_ACCESS_DENIED");
  }

  @Test
  void runLeavesNothingForTheNext() throws IOException {
    String script =
        """
        const fs = require('fs');
        console.log(globalThis.left, [].left, fs.left, process.env.LEFT, fs.existsSync('left'));
        globalThis.left = Array.prototype.left = fs.left = process.env.LEFT = 1;
        fs.writeFileSync('left', '');
        """;

    assertThat(List.of(printedBy(script), printedBy(script)))
        .containsOnly("undefined ".repeat(4) + "false");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          while (true) Math.random()                                  | never returned
          for (;;) console.log('y')                                   | 10,000 writes
          setInterval(() => {}, 1)                                    | never cleared
          const all = []; for (;;) all.push(new Uint8Array(6e8))      | 512 MB of memory
          require('crypto').pbkdf2Sync('a', 'b', 2e9, 64, 'sha512')   | limit of 5 seconds
          """)
  void runawayEndsWithAMessageAndTheNextRunWorks(String script, String message) throws IOException {
    assertThat(client.post("/run", script).body()).contains(message);
    assertThat(printedBy("console.log('still here')")).isEqualTo("still here");
  }
}
