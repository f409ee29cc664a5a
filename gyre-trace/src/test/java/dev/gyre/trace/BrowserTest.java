package dev.gyre.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.output.Page;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Makes pages of the programs in viewer/test/fixtures, and has page.test.mjs try them in Chromium.
 */
class BrowserTest {
  private static final Path TESTS = Traced.ROOT.resolve("viewer/test");

  @TempDir Path pages;

  @Test
  void pageWorksInChromium() throws Exception {
    Path chromium = findChromium();
    for (String name : List.of("between-timers", "hostile", "files", "throws", "starves", "long")) {
      write(name, tab(name, 0));
    }
    write("tabs", tab("throws", 0), tab("between-timers", 20));
    byte[] whole = tab("throws", 0).jsonLines();
    write("truncated", new Page.Tab("", Arrays.copyOf(whole, whole.length - 9), 0));

    ProcessBuilder node = new ProcessBuilder("node", TESTS.resolve("page.test.mjs").toString());
    node.environment().put("CHROMIUM", chromium.toString());
    node.environment().put("PAGES", pages.toString());
    Process run = node.redirectErrorStream(true).start();
    String report = new String(run.getInputStream().readAllBytes(), UTF_8);

    assertThat(run.waitFor()).as(report).isZero();
  }

  private static Path findChromium() {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(folder -> Path.of(folder, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    if (found.isPresent()) {
      return found.get();
    }
    assertThat(System.getenv("CI")).as("CI needs chromium on the PATH").isNotEqualTo("true");
    String message = "Skipped the tests of the page in a browser: chromium is not on the PATH.";
    System.err.println(message);
    return abort(message);
  }

  private static Page.Tab tab(String name, int event) {
    Limits limits = new Limits(6_000, 100_000, 1, 60);
    Trace trace = Traced.of(TESTS.resolve("fixtures/" + name + ".js"), limits).trace();
    return new Page.Tab("\"<" + name + ">", JsonLines.toBytes(trace), event);
  }

  private void write(String name, Page.Tab... tabs) throws IOException {
    try (OutputStream out = Files.newOutputStream(pages.resolve(name + ".html"))) {
      Page.write(List.of(tabs), out);
    }
  }
}
