package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.evaluate;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContextsAndWasmTest {
  /** Its function "f" calls the import "a.b", and then loops for ever. */
  private static final String ENDLESS =
      "0061736d01000000 010401600000 02070101610162 0000 03020100 07050101660001"
          + " 0a0b01090010000340 0c000b0b";

  @AutoClose private final JsRuntime js = Scripts.builder().start();

  @Test
  void aContextHasOnlyTheRuntimesPermissions(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("private.txt"), "text");
    String body =
        """
        const code = 'try { require("fs").readFileSync(file) } catch (error) { error.code }';
        return require('vm').runInNewContext(code, { require, file: args[0] });
        """;

    assertThat(evaluate(js, body, file.toString()).join()).isEqualTo("ERR_ACCESS_DENIED");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "require('vm').runInNewContext('began(); for (;;);', { began }, { timeout: 1e6 })",
        "(await WebAssembly.instantiate(bytes, { a: { b: began } })).instance.exports.f()"
      })
  void aStuckOneIsInterrupted(String endless) {
    CompletableFuture<Object> began = new CompletableFuture<>();
    String prelude = "const began = args[0], bytes = Buffer.from(args[1], 'hex');";
    CompletableFuture<Object> stuck =
        evaluate(js, prelude + endless, (JavaFunction) began::complete, ENDLESS.replace(" ", ""));
    CompletableFuture.anyOf(began, stuck).join();
    stuck.cancel(true);

    assertThat(evaluate(js, "return 'free'").join()).isEqualTo("free");
  }
}
