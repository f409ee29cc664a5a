package dev.gyre.node.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.node.Run;
import dev.gyre.node.host.Program;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a main script starts and ends, which a script cannot observe of itself. */
class MainScriptTest {
  private static final Path FIXTURES = Path.of("src/test/js/loader/fixtures").toAbsolutePath();

  private static Run run(String file) {
    return Run.of(new Program.File(file), new VirtualWorld(), FIXTURES);
  }

  @Test
  void aMissingScriptIsNamedWithoutAStack() {
    assertThat(run("gone.js"))
        .isEqualTo(
            new Run(
                1,
                "",
                "Error: Cannot find module '"
                    + FIXTURES
                    + "/gone.js'\n  code: 'MODULE_NOT_FOUND'\n"));
  }

  @Test
  void aModuleRunsItsPromiseJobsBeforeItsTicks() {
    assertThat(run("order.mjs")).isEqualTo(new Run(0, "main true\njob\ntick\n", ""));
  }

  @Test
  void anAwaitThatCannotEndExitsWith13AndNamesItsModule() {
    Run run = run("imports-stalled.mjs");

    assertThat(run.exitCode()).isEqualTo(13);
    assertThat(run.stderr())
        .contains("/stalled.mjs:1\nawait new Promise")
        .doesNotContain("imports-stalled");
  }

  @Test
  void aRejectedModuleIsAnUncaughtException() {
    Run run = run("rejects.mjs");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stdout()).isEmpty();
    assertThat(run.stderr()).contains("rejects.mjs:3\n", "Error: late");
  }

  @Test
  void aMissingExportShowsItsImport() {
    assertThat(run("missing-export.mjs").stderr())
        .contains("missing-export.mjs:2\n  absent,\n  ^\n", "an export named 'absent'");
  }

  @Test
  void aSyntaxErrorAfterAnImportIsNotBlamedOnTheImport() {
    assertThat(run("broken-module.js").stderr()).contains("broken-module.js:2\nlet a = ;\n");
  }

  @Test
  void textIsAGlobalScript() throws IOException {
    String code = Files.readString(FIXTURES.resolve("global-script.js"));

    assertThat(Run.of(code)).isEqualTo(new Run(0, "[eval] 1 mine 1 object\n", ""));
    assertThat(Run.of(new Program.Stdin(code), new VirtualWorld(), FIXTURES))
        .isEqualTo(new Run(0, "[stdin] 1 mine 2 undefined\n", ""));
  }

  @Test
  void textMayBeAModule() throws IOException {
    assertThat(Run.of(Files.readString(FIXTURES.resolve("order.mjs"))).stdout())
        .isEqualTo("main true\njob\ntick\n");
  }

  @Test
  void modulesLoadFromAnyFileSystem(@TempDir Path folder) throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("app.zip"), Map.of("create", "true"))) {
      Path pkg = Files.createDirectories(zip.getPath("/node_modules/answer"));
      Files.writeString(pkg.resolve("package.json"), "{\"exports\": \"./value.json\"}");
      Files.writeString(pkg.resolve("value.json"), "42");
      Files.copy(FIXTURES.resolve("uses-package.mjs"), zip.getPath("/main.mjs"));

      assertThat(Run.of(new Program.File("main.mjs"), new VirtualWorld(), zip.getPath("/")))
          .isEqualTo(new Run(0, "42 42\n", ""));
    }
  }
}
