package dev.gyre.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.gyre.explore.report.HtmlReport;
import dev.gyre.explore.suite.Suites;
import dev.gyre.trace.Limits;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.output.Page;
import dev.gyre.trace.record.Recorder;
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
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Makes pages of the programs in viewer/test/fixtures, and has viewer/test try them. */
class BrowserTest {
  private static final Path TESTS = Path.of(System.getProperty("gyre.root"), "viewer/test");
  private static final Path PROGRAMS = TESTS.resolve("fixtures").normalize();

  @TempDir Path pages;

  @Test
  @Timeout(600)
  void pagesWorkInBrowsers() throws Exception {
    Path chromium = findChromium();
    writePages();

    ProcessBuilder node = new ProcessBuilder("node", TESTS.resolve("all.test.mjs").toString());
    node.environment().put("CHROMIUM", chromium.toString());
    node.environment().put("PAGES", pages.toString());
    Process run = node.redirectErrorStream(true).start();
    String report = new String(run.getInputStream().readAllBytes(), UTF_8);

    assertThat(run.waitFor()).as(report).isZero();
  }

  private void writePages() throws IOException {
    for (String name : programsIn(PROGRAMS)) {
      write(name, tab(name, 0));
    }
    for (String name : programsIn(PROGRAMS.resolve("searched"))) {
      Explorer explorer = explorer(PROGRAMS.resolve("searched"), name);
      try (OutputStream out = open(name)) {
        HtmlReport.write(explorer, explorer.explore(ExplorerTest.UNHURRIED), out);
      }
    }
    try (OutputStream out = open("suite")) {
      Suites.writePage(out);
    }
    write("tabs", tab("throws", 0), tab("between-timers", 20));
    byte[] whole = tab("throws", 0).jsonLines();
    write("truncated", new Page.Tab("", Arrays.copyOf(whole, whole.length - 9), 0));
    Path released = Fixtures.FOLDER.resolve("released/1517d24/http.js.g1.G65mIQEGcA.jsonl");
    write("released", new Page.Tab("", Files.readAllBytes(released), 0));
  }

  private static List<String> programsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> file.getFileName().toString().replace(".js", ""))
          .toList();
    }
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

  private static Explorer explorer(Path folder, String name) {
    return new Explorer(Fixtures.ENGINE, Fixtures.program(folder, name + ".js"));
  }

  private static Page.Tab tab(String name, int event) {
    Recorder recorder = new Recorder(new Limits(6_000, 100_000, 1, 60));
    byte[] lines = JsonLines.toBytes(explorer(PROGRAMS, name).trace(recorder));
    return new Page.Tab("\"<" + name + ">", lines, event);
  }

  private void write(String name, Page.Tab... tabs) throws IOException {
    try (OutputStream out = open(name)) {
      Page.write(List.of(tabs), out);
    }
  }

  private OutputStream open(String name) throws IOException {
    return Files.newOutputStream(pages.resolve(name + ".html"));
  }
}
