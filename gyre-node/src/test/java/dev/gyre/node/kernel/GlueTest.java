package dev.gyre.node.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.glue.GlueProcessor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlueTest {
  private static final String BINDING =
      """
      package dev.gyre.node.sample;

      import dev.gyre.glue.*;
      import dev.gyre.node.kernel.Job;
      import java.util.*;
      import org.jspecify.annotations.Nullable;

      @Binding("sample")
      final class SampleBinding {
        enum Side { LEFT, RIGHT }
        record Point(int x, @Nullable Side side) {}
        static final class Pen {}
        %s
      }
      """;

  @TempDir Path folder;

  /** Returns what the compiler had to say. */
  private String compile(String members) throws IOException {
    Path source =
        Files.writeString(folder.resolve("SampleBinding.java"), BINDING.formatted(members));
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    String[] arguments = {
      "-processor", GlueProcessor.class.getName(), "-d", "" + folder, "" + source
    };
    ToolProvider.getSystemJavaCompiler().run(null, said, said, arguments);
    return said.toString(StandardCharsets.UTF_8);
  }

  @Test
  void typedMethodsGiveGlueThatCompilesAndTheirDeclarations() throws IOException {
    String said =
        compile(
            """
            @Js final long most = 5;
            @Js static List<Point> move(Map<String, Point> from, @Nullable Pen pen) { return null; }
            @Js Job<byte[]> hash(String text) { return null; }
            @Js void listen(java.util.function.Consumer<Side> listener, Object... rest) {}
            """);

    assertThat(said).isEmpty();
    assertThat(folder.resolve("dev/gyre/node/sample/SampleBindingGlue.class")).exists();
    assertThat(Files.readString(folder.resolve("bindings.d.ts")))
        .contains("readonly most: number;")
        .contains("side?: ('LEFT' | 'RIGHT') | undefined | null }>, pen_?: (Token<'Pen'>)")
        .contains("hash(done: JobCallback<ArrayBuffer> | undefined, text_: string): ArrayBuffer;")
        .contains(": 'LEFT' | 'RIGHT') => void, ...rest_: (unknown)[]): void;");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "@Js void f(float x) {}                      | A float cannot cross",
        "@Js java.nio.ByteBuffer f() { return null; } | Give a byte[]",
        "@Js private void f() {}                     | cannot reach a private member",
        "@Js void f() {} @Js void f(int x) {}        | no overloads, and f is taken"
      })
  void memberThatCannotCrossFailsTheBuildAtItsLine(String member, String reason)
      throws IOException {
    assertThat(compile(member)).contains("SampleBinding.java:13: error").contains(reason);
  }
}
