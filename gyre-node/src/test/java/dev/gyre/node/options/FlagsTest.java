package dev.gyre.node.options;

import static dev.gyre.node.options.Command.printed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.node.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlagsTest {
  private static final String WARNS =
      "process.emitWarning('old', 'DeprecationWarning', 'D1'); process.emitWarning('odd')";

  @TempDir Path folder;
  private Command node;

  @BeforeEach
  void prepare() {
    node = new Command(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "--fast a.js, bad option: --fast",
    "--inspect a.js, bad option: --inspect",
    "--no-experimental-fetch a.js, bad option: --no-experimental-fetch",
    "--no-title a.js, invalid negation",
    "-e, -e requires an argument",
    "--require -p, --require requires an argument",
    "--title=, --title= requires an argument",
    "--unhandled-rejections=maybe, invalid value for --unhandled-rejections",
    "--stack-trace-limit=many, invalid value for --stack-trace-limit",
    "-c -e 1, either --check or --eval",
  })
  void aBadFlagIsNamed(String line, String message) {
    assertThatThrownBy(() -> node.run(line.split(" ")))
        .isInstanceOf(BadOption.class)
        .hasMessageContaining(message);
  }

  @Test
  void flagsEndAtTheScript() {
    node.file("a.js", "console.log(process.execArgv.join(), process.argv.slice(2).join())");

    assertThat(node.run("--title", "t", "--expose_gc", "a.js", "-p", "--"))
        .isEqualTo(printed("--title,t,--expose_gc -p,--"));
    assertThat(node.run("-pe", "process.argv.join()", "--", "-x")).isEqualTo(printed("gyre,-x"));
  }

  @Test
  void printWaitsForAPromise() {
    assertThat(node.run("-p", "new Promise((done) => setTimeout(done, 9, 1))"))
        .isEqualTo(printed("Promise { 1 }"));
    assertThat(node.input("6 * 7").run("-p")).isEqualTo(printed("42"));
    assertThat(node.run("-p", "export {}").stderr()).contains("ERR_EVAL_ESM_CANNOT_PRINT");
  }

  @Test
  void inputTypeOverridesTheSyntax() {
    assertThat(node.run("--input-type=module", "-e", "console.log(typeof require)"))
        .isEqualTo(printed("undefined"));
    assertThat(node.run("--input-type=commonjs", "-e", "export {}").stderr())
        .contains("SyntaxError");
  }

  @Test
  void textIsTypeScriptOnlyIfItIsNotJavaScript() {
    assertThat(node.run("-p", "const n: number = 1; n")).isEqualTo(printed("1"));
    assertThat(node.run("-p", "const n = 1; isNaN<n>(0)")).isEqualTo(printed("false"));
    assertThat(node.run("--no-strip-types", "-e", "let n: 1").exitCode()).isEqualTo(1);
    assertThat(node.run("--input-type=module-typescript", "-e", "enum A {}").stderr())
        .contains("ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX");
  }

  @Test
  void anUncaughtErrorShowsTheLineThatWasWritten() {
    node.file("a.ts", "const n: number = 1; throw new Error();")
        .file("b.js", "throw new Error();\n//# sourceMappingURL=b.map")
        .file("b.map", "{\"version\": 3, \"sources\": [\"b.src\"], \"mappings\": \"AACA\"}")
        .file("b.src", "\nraise it");

    assertThat(node.run("a.ts").stderr()).contains("a.ts:1\nconst n: number = 1;");
    assertThat(node.run("--enable-source-maps", "b.js").stderr()).contains("b.src:2\nraise it\n^");
  }

  @Test
  void aCycleWarnsOfAnExportThatIsNotThereYet() {
    node.file("a.js", "require('./b'); exports.late = 1").file("b.js", "require('./a').late");

    assertThat(node.run("a.js").stderr()).contains("non-existent property 'late'");
  }

  @Test
  void checkRunsNothing() {
    node.file("good.mjs", "import 'absent'; console.log(1)").file("bad.js", "\nlet a b");

    assertThat(node.run("-c", "good.mjs")).isEqualTo(new Run(0, "", ""));
    assertThat(node.run("-c", "bad.js").stderr()).contains("bad.js:2", "SyntaxError");
  }

  @Test
  void requiresComeFirstAndThenEachImportIsAwaited() {
    node.file("r.js", "console.log('r', module.isPreloading)")
        .file("i.mjs", "await new Promise((done) => setTimeout(done, 5)); console.log('i')")
        .file("a b.js", "console.log('env')")
        .file("main.js", "console.log(require.main === module, module.isPreloading)")
        .env("NODE_OPTIONS", " -r \"./a b.js\"");

    assertThat(node.run("--import", "./i.mjs", "-r", "./r.js", "main.js"))
        .isEqualTo(printed("env", "r true", "i", "true false"));
    assertThat(node.run("--import=data:text/javascript,await new Promise(() => {})", "main.js"))
        .extracting(Run::exitCode, Run::stdout)
        .containsExactly(13, "env\n");
  }

  @Test
  void nodeOptionsYieldToTheCommandLineAndCannotChooseTheScript() {
    assertThat(node.env("NODE_OPTIONS", "--title=a").run("--title=b", "-p", "process.title"))
        .isEqualTo(printed("b"));
    assertThat(node.env("NODE_OPTIONS", "-p 1").run("-e", "1"))
        .isEqualTo(new Run(9, "", "gyre: -p is not allowed in NODE_OPTIONS\n"));
    assertThat(node.env("NODE_OPTIONS", "\"").run("-e", "1").exitCode()).isEqualTo(9);
  }

  @Test
  void envFilesYieldToLaterOnesAndToTheEnvironment() {
    node.file("a.env", "\ufeffA=é\r\nB=1\r\nC=1\r\nNODE_OPTIONS=--title=t\r\n")
        .file("b.env", "B='2'")
        .env("C", "3");
    String code = "const { A, B, C } = process.env; A + B + C + process.title";

    assertThat(node.run("--env-file=a.env", "--env-file-if-exists", "b.env", "-p", code))
        .isEqualTo(printed("é23t"));
    assertThat(node.run("--env-file=no", "-p", "1"))
        .isEqualTo(new Run(9, "", "gyre: no: not found\n"));
    assertThat(node.run("--env-file-if-exists=no", "-p", "1").stdout()).isEqualTo("1\n");
  }

  @Test
  void conditionsHoldForBothKindsOfModule() {
    node.file("package.json", "{\"imports\": {\"#x\": {\"dev\": \"./d.js\"}}}")
        .file("d.js", "exports.name = 'dev'");
    String code = "import('#x').then(({ name }) => console.log(name, require('#x').name))";

    assertThat(node.run("-C", "dev", "-e", code)).isEqualTo(printed("dev dev"));
    assertThat(node.run("-e", code).exitCode()).isEqualTo(1);
  }

  @Test
  void linksAreKeptOnRequest() throws IOException {
    node.file("real.js", "console.log(require('path').basename(__filename))");
    Files.createSymbolicLink(folder.resolve("link.js"), folder.resolve("real.js"));

    assertThat(node.run("--preserve-symlinks", "link.js")).isEqualTo(printed("real.js"));
    assertThat(node.run("--preserve-symlinks-main", "link.js")).isEqualTo(printed("link.js"));
    assertThat(node.run("--preserve-symlinks", "-e", "import('./link.js')"))
        .isEqualTo(printed("link.js"));
  }

  @Test
  void warningsCanBeSilencedTracedOrThrown() throws IOException {
    assertThat(node.run("--no-warnings", "-e", WARNS).stderr()).isEmpty();
    assertThat(node.run("--no-deprecation", "-e", WARNS).stderr()).matches(".*Warning: odd\n");
    assertThat(node.run("--disable-warning=D1", "-e", WARNS).stderr()).matches(".*odd\n");
    assertThat(node.run("--trace-deprecation", "-e", WARNS).stderr()).contains("old\n    at ");
    assertThat(node.run("--throw-deprecation", "-e", WARNS).exitCode()).isEqualTo(1);
    assertThat(node.run("--redirect-warnings=log", "-e", WARNS).stderr()).isEmpty();
    assertThat(Files.readString(folder.resolve("log"))).contains("old", "odd");
  }

  @ParameterizedTest
  @CsvSource({
    "throw, 1, false",
    "strict, 1, false",
    "warn, 0, true",
    "warn-with-error-code, 1, true",
    "none, 0, false"
  })
  void anUnhandledRejectionFollowsItsMode(String mode, int exitCode, boolean warns) {
    Run run = node.run("--unhandled-rejections=" + mode, "-e", "Promise.reject(1)");

    assertThat(run.exitCode()).isEqualTo(exitCode);
    assertThat(run.stderr().contains("UnhandledPromiseRejectionWarning")).isEqualTo(warns);
  }

  @Test
  void theEnginesFlagsShow() {
    String code = "[typeof gc, Error.stackTraceLimit, '__proto__' in {}].join()";

    assertThat(
            node.run("--expose-gc", "--stack-trace-limit=3", "--disable-proto=delete", "-p", code))
        .isEqualTo(printed("function,3,false"));
  }

  @Test
  void allowedFlagsAreThoseThatWork() {
    String code =
        "['-r', 'no_warnings', '--title=x', '--eval', '--inspect']"
            + ".map((flag) => +process.allowedNodeEnvironmentFlags.has(flag)).join('')";

    assertThat(node.run("-p", code)).isEqualTo(printed("11100"));
  }
}
