package dev.gyre.explore.suite.report;

import static dev.gyre.explore.suite.report.Markup.escape;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.explore.suite.Verdict;
import dev.gyre.explore.suite.Verdict.Kind;
import dev.gyre.explore.suite.Verdict.Proof;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * The verdicts as JUnit's XML, in which a flaky test has failed and an unsearched one is skipped.
 */
public final class SuiteJunit {
  private SuiteJunit() {}

  public static void write(List<Verdict> verdicts, OutputStream out) throws IOException {
    StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.append(open("testsuites", "gyre test", verdicts));
    verdicts.stream()
        .collect(Collectors.groupingBy(Verdict::file, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (file, own) -> {
              xml.append("  ").append(open("testsuite", file, own));
              own.forEach(verdict -> xml.append(testCase(verdict)));
              xml.append("  </testsuite>\n");
            });
    out.write(xml.append("</testsuites>\n").toString().getBytes(UTF_8));
  }

  private static String open(String element, String name, List<Verdict> verdicts) {
    return String.format(
        Locale.ROOT,
        "<%s name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"0\" skipped=\"%d\">\n",
        element,
        escape(name),
        verdicts.size(),
        verdicts.stream().filter(Verdict::isBad).count(),
        verdicts.stream().filter(each -> !each.isBad() && each.kind() != Kind.STEADY).count());
  }

  private static String testCase(Verdict verdict) {
    String file = escape(verdict.file());
    return String.format(
        Locale.ROOT,
        "    <testcase name=\"%s\" classname=\"%s\" file=\"%s\" line=\"%d\">%s</testcase>\n",
        escape(verdict.fullTitle()),
        file,
        file,
        verdict.line(),
        result(verdict));
  }

  private static String result(Verdict verdict) {
    String word = verdict.kind().word();
    Proof proof = verdict.proof();
    if (proof != null) {
      return "<failure type=\"%s\" message=\"%s\">%s</failure>"
          .formatted(
              word,
              escape(word + ": " + proof.error().text().lines().findFirst().orElse("")),
              escape(String.join("\n", SuiteText.evidence(verdict))));
    } else if (verdict.kind() == Kind.STEADY) {
      return "<system-out>steady: " + SuiteText.extent(verdict) + "</system-out>";
    }
    return "<skipped message=\""
        + escape(verdict.reason() == null ? word : word + ": " + verdict.reason())
        + "\"/>";
  }
}
