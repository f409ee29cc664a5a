package dev.gyre.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.gyre.trace.Event.Ending;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where an error was thrown, who took it, and how the run then ended. */
class ErrorsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const e = Error();\n\nthrow e;",
        "const e = Error();\nsetTimeout(() => {\nthrow e; });",
        "const e = Error(); Error.captureStackTrace(e);\nfor (;;) {\nthrow e; }",
        "try { throw Error(); }\ncatch (e) {\nthrow e; }",
        "const e = Error();\nfunction f() {\nthrow e; }\ntry { throw f(); }\nfinally { try { null.x; } catch {} }",
        "const e = Error();\nasync function f() { await 0;\nthrow e; }\n(async () => { await f(); })();",
        "const e = Error();\n\nPromise.reject(e)\n.then(() => {});",
        "const e = Error();\nnew Promise((_, reject) => setTimeout(() =>\nreject(e)));",
        "const e = Error();\nconst emitter = new events();\nemitter.emit('error', e);",
        "const f = async () => {\nawait 0;\nthrow 'text'; };\nf();",
        "1;\n\nfs.createReadStream('no such file');",
        "1;\n\nfs.promises.readFile('no such file');",
        "(async () => {\nawait 0;\nawait fs.promises.readFile('no such file'); })();",
        "1;\n\nnet.connect(1, '127.0.0.1');",
        "1;\n\nlet x = ;"
      })
  void errorIsAtItsThrow(String code) {
    assertThat(Traced.of(code).all(Event.Failed.class))
        .extracting(Event.Failed::place, Event.Failed::handled)
        .containsExactly(tuple(new Trace.Place(0, 3), false));
  }

  @ParameterizedTest
  @CsvSource({
    "main.js, require('./bad.js'), bad.js",
    "main.js, require('./bad.ts'), bad.ts",
    "main.js, require('./bad.json'), bad.json",
    "main.js, import('./bad.mjs'), bad.mjs",
    "main.mjs, import './bad.mjs', bad.mjs",
    "main.mjs, import './bad.mts', bad.mts"
  })
  void syntaxErrorIsInTheBrokenFile(String main, String code, String broken) throws IOException {
    Files.writeString(folder.resolve(broken), "[1,\n;]\n");
    Traced traced = Traced.of(Files.writeString(folder.resolve(main), code));
    Trace.Place place = traced.all(Event.Failed.class).get(0).place();

    assertThat(traced.trace().sources().get(place.source()))
        .isEqualTo(new Trace.Source(broken, "[1,\n;]\n"));
    assertThat(place.line()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "process.on('uncaughtException', () => {}) | true | IDLE",
        "process.setUncaughtExceptionCaptureCallback(() => {}) | true | IDLE",
        "process.once('uncaughtException', () => process.exit(1)) | true | EXIT",
        "process.on('uncaughtException', (e) => { throw e; }) | true | ERROR",
        "process.on('uncaughtExceptionMonitor', () => {}) | false | ERROR"
      })
  void listenerTakesAnError(String listen, boolean isTaken, Ending ending) {
    Traced traced = Traced.of(listen + "; setTimeout(() => { throw Error(); });");

    assertThat(traced.all(Event.Failed.class).get(0).handled()).isEqualTo(isTaken);
    assertThat(traced.trace().exit().reason()).isEqualTo(ending);
  }

  @Test
  void exitCutsItsCallbackShort() {
    Traced traced =
        Traced.of("process.nextTick(() => {});\nconst quit = () =>\nprocess.exit(0);\nquit();");

    assertThat(traced.all(Event.Changed.class).get(0).callback().wasCutShort()).isTrue();
    assertThat(traced.trace().exit())
        .extracting(Event.Exit::place, Event.Exit::left)
        .containsExactly(new Trace.Place(0, 3), 1);
  }
}
