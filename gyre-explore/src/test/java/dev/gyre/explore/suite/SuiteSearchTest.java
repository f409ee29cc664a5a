package dev.gyre.explore.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.explore.suite.Verdict.Kind;
import dev.gyre.explore.suite.Verdict.Line;
import dev.gyre.explore.suite.Verdict.Proof;
import dev.gyre.explore.suite.report.SuiteHtml;
import dev.gyre.explore.suite.report.SuiteJunit;
import dev.gyre.explore.suite.report.SuiteText;
import dev.gyre.explore.suite.report.Summary;
import dev.gyre.loop.search.Bounds;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class SuiteSearchTest {
  private static final String FILE = "a b/né.test.js";

  @TempDir Path folder;
  private String source = "";

  @BeforeEach
  void copyTheRace() throws Exception {
    source = Files.readString(Suites.FOLDER.resolve("lib/race.js"));
    Suites.write(folder.resolve(FILE), "\uFEFF" + source.replace("\n", "\r\n"));
  }

  private Proof findTheRace() {
    Verdict race = Suites.verdicts(folder).get(1);
    assertThat(race.kind()).isEqualTo(Kind.FLAKY);
    assertThat(race.replayCommand()).endsWith(" '" + FILE + "'");
    return race.proof();
  }

  private TestReplay replay(String token) {
    return TestReplay.of(Suites.project(folder, FILE), token);
  }

  @Test
  void givesBothLinesOfTheRaceAndATokenForEachOutcome() {
    Proof proof = findTheRace();

    assertThat(proof.delays()).hasSize(1);
    assertThat(proof.delays().get(0).lines()).extracting(Line::number).containsExactly(11, 12);
    assertThat(proof.error().lines()).extracting(Line::text).containsExactly("assert.ok(isDone);");
    assertThat(replay(proof.failing()).error()).isEqualTo(proof.error());
    assertThat(replay(proof.failing()).output()).isEqualTo("waited\n");
    assertThat(replay(proof.passing()).error()).isNull();
  }

  @Test
  void namesTheTimersThatTheBoundKeptOutOfReach() {
    Suites.write(
        folder.resolve("patient.test.js"),
        """
        require('node:test')('waits', (t, done) => {
          const limit = setTimeout(done, 5000, new Error('too slow'));
          require('fs').stat(__filename, () => done(clearTimeout(limit)));
        });
        """);

    List<Verdict> verdicts = Suites.verdicts(folder, "patient.test.js");

    assertThat(verdicts).extracting(Verdict::kind).containsExactly(Kind.STEADY);
    assertThat(verdicts.get(0).outOfReach())
        .singleElement()
        .asString()
        .contains("5000 ms", "patient.test.js:2");
    assertThat(Suites.verdicts(folder, FILE)).allMatch(each -> each.outOfReach().isEmpty());
  }

  @Test
  void aTokenOutlivesOtherTestsAndSaysWhatHasChanged() {
    String token = findTheRace().failing();
    Path file = folder.resolve(FILE);

    Suites.write(file, source.replace("test('first'", "test('new', () => {});\ntest('first'"));
    assertThat(replay(token).error()).isNotNull();
    Suites.write(file, source.replace("assert.ok(isDone);", ""));
    assertThat(replay(token).surprise()).contains("no longer");
    Suites.write(file, source.replace("assert.ok(isDone)", "isDone()"));
    assertThatThrownBy(() -> replay(token)).hasMessageContaining("now ends in \"TypeError");
    Suites.write(file, source.replace("fs.stat(", "fs.access("));
    assertThatThrownBy(() -> replay(token)).hasMessageContaining("a step of stat");
    Suites.write(file, source.replace("races", "renamed"));
    assertThatThrownBy(() -> replay(token)).hasMessageContaining("no test of the title");
    assertThatThrownBy(() -> replay(token.substring(0, token.length() - 2)))
        .hasMessageContaining("damaged");
  }

  @Test
  void aTestThatIsChosenStillFollowsTheOthers() {
    List<Verdict> chosen =
        Suites.search(Suites.project(folder), title -> title.contains("races"), 1, 1)
            .run(progress -> {});

    assertThat(chosen).extracting(Verdict::kind).containsExactly(Kind.FLAKY);
  }

  @Test
  void aTurnThatIsOwedEndsThoughItHasNoTime() {
    Suites.write(folder.resolve(FILE), source.replace("assert.ok(isDone);", "Math.random();"));
    Project project = Suites.project(folder);
    try (Stages stages = new Stages(project, Instant.EPOCH, Suites.BOUNDS.io(), 1)) {
      FileCases cases =
          new FileCases(stages, Baseline.of(stages, project.plan(null).get(0)), title -> true);
      TestSearch search = new TestSearch(stages, cases.cases().get(1), Bounds.DEFAULT);

      assertThat(search.advance(Duration.ZERO, 1_000)).isFalse();
      assertThat(cases.verdicts()).allMatch(Verdict::isExhaustive);
    }
  }

  @Test
  void shardsShareTheFiles() {
    Suites.write(folder.resolve("b.test.js"), source);

    assertThat(List.of(1, 2, 3))
        .map(
            shard ->
                Suites.search(Suites.project(folder), "first"::equals, shard, 3)
                    .run(progress -> {})
                    .stream()
                    .map(Verdict::file)
                    .toList())
        .containsExactly(List.of(FILE), List.of("b.test.js"), List.of());
  }

  @Test
  void saysWhatIsMissing() throws Exception {
    assertThatThrownBy(() -> Suites.verdicts(folder, "absent"))
        .hasMessageContaining("no file or folder absent");
    Files.delete(folder.resolve(FILE));
    assertThatThrownBy(() -> Suites.verdicts(folder)).hasMessageContaining("No tests");
    Suites.write(folder.resolve("package.json"), "{\"scripts\": {\"test\": \"mocha\"}}");
    assertThatThrownBy(() -> Suites.verdicts(folder))
        .hasMessageContaining("mocha is not installed");
    Suites.write(folder.resolve("package.json"), "{\"scripts\": ");
    assertThatThrownBy(() -> Suites.verdicts(folder))
        .isInstanceOf(Project.Refusal.class)
        .hasMessageContaining("package.json");
  }

  @Test
  void aTitleStaysTextInEveryReport() throws Exception {
    SuiteSearch search = Suites.search(Suites.project(folder), title -> true, 1, 1);
    Summary summary = new Summary(search.run(progress -> {}), Suites.BOUNDS, Duration.ZERO);
    ByteArrayOutputStream xml = new ByteArrayOutputStream();
    ByteArrayOutputStream html = new ByteArrayOutputStream();

    SuiteJunit.write(summary.verdicts(), xml);
    SuiteHtml.write(summary, search, html);

    Element suites =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(xml.toByteArray()))
            .getDocumentElement();
    Element race = (Element) suites.getElementsByTagName("testcase").item(1);
    assertThat(suites.getAttribute("failures")).isEqualTo("1");
    assertThat(race.getAttribute("name")).isEqualTo("races </script> & \"\\x1b\"");
    assertThat(race.getTextContent()).contains("gyre test --replay g2.");
    assertThat(html.toString(UTF_8))
        .contains("data-title=\"Passes\"", "data-title=\"Fails\"")
        .doesNotContain("races </script>");
    assertThat(SuiteText.of(summary, false))
        .contains("2 tests: 1 steady, 1 flaky.")
        .doesNotContain("\033");
  }
}
