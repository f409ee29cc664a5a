package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How programs end. The expected output and exit codes are Node's. */
class LifecycleTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '`',
      textBlock =
          """
          process.exitCode = '4' ==> `` ==> 4
          try { process.exit(3) } finally { log('finally') } ==> `` ==> 3
          on('exit', (c) => { log(c); process.exitCode = 5 }); throw 1 ==> 1 ==> 5
          on('exit', () => { process.nextTick(log, 'tick'); queueMicrotask(() => log('job')) }) ==> job ==> 0
          on('beforeExit', () => log('before')); Promise.reject(1) ==> `` ==> 1
          on('uncaughtException', () => { throw 2 }); on('exit', log); throw 1 ==> `` ==> 7
          on('uncaughtException', (e, from) => log(e.code, from)); Promise.reject(1) ==> ERR_UNHANDLED_REJECTION unhandledRejection ==> 0
          on('uncaughtException', log); process.once('beforeExit', () => { setTimeout(log, 1, 't'); throw 1 }) ==> 1 uncaughtException t ==> 0
          Promise.resolve().then(() => process.exit(2)).catch(() => log('caught')) ==> `` ==> 2
          on('warning', (w) => log(w.name, w.code)); process.emitWarning('x', { type: 'T', code: 'C' }); log('first') ==> first T C ==> 0
          """)
  void endsAsNodeDoes(String code, String stdout, int exitCode) {
    Run run = Run.of("const { log } = console, on = process.on.bind(process);" + code);

    assertThat(run.stdout().replace('\n', ' ').strip()).isEqualTo(stdout);
    assertThat(run.exitCode()).isEqualTo(exitCode);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '`',
      textBlock =
          """
          let a = ; ==> 8 ==> SyntaxError:
          proccess.nextTick(); ==> 0 ==> ReferenceError: proccess is not defined
          setTimeout(() => { throw new TypeError('late'); }); ==> 25 ==> TypeError: late
          (async () => { throw new Error('async'); })(); ==> 21 ==> Error: async
          throw 'text'; ==> 0 ==> text
          process.nextTick(42); ==> 8 ==> TypeError [ERR_INVALID_ARG_TYPE]
          """)
  void failureShowsItsLine(String line, int column, String message) {
    Run run = Run.of("// first line\n" + line);

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stderr())
        .contains("[eval]:2\n" + line + "\n" + " ".repeat(column) + "^\n\n" + message)
        .doesNotContain("java.");
  }

  @Test
  void evaluatedCodeIsInExecArgv() {
    String code = "console.log(...process.execArgv)";

    assertThat(Run.of(code).stdout()).isEqualTo("-e " + code + "\n");
  }

  /** The stack can run out at the call or just inside the function, so the column varies. */
  @Test
  void runawayRecursionShowsItsLine() {
    Run run = Run.of("const dive = () => dive();\ndive();");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stderr())
        .startsWith("[eval]:1\n")
        .contains("RangeError: Maximum call stack size exceeded");
  }

  @Test
  void uncaughtErrorShowsTheJavaScriptStack() {
    Run run = Run.of("function inner() { null.x; }\nfunction outer() { inner(); }\nouter();");

    assertThat(run.stderr()).containsPattern("at inner \\(.*:1:\\d+\\)\n +at outer \\(.*:2:20\\)");
  }
}
