package dev.gyre.explore.suite.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.explore.compare.Parting;
import dev.gyre.explore.suite.SuiteSearch;
import dev.gyre.explore.suite.Verdict;
import dev.gyre.explore.suite.Verdict.Proof;
import dev.gyre.trace.Trace;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.output.Page;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One page with the verdicts, from which a flaky test's two runs open in the step-through viewer.
 */
public final class SuiteHtml {
  /** Each takes two fresh runtimes to trace. */
  private static final int MOST_TRACED = 24;

  private static final String BODY = "<body>";

  private SuiteHtml() {}

  /** {@code tracer} is null if there is no time to trace. */
  public static void write(Summary summary, @Nullable SuiteSearch tracer, OutputStream out)
      throws IOException {
    List<Page.Tab> tabs = new ArrayList<>();
    Map<Verdict, Integer> traced = new HashMap<>();
    for (Verdict verdict : summary.verdicts()) {
      Proof proof = verdict.proof();
      if (tracer != null
          && proof != null
          && proof.passing() != null
          && traced.size() < MOST_TRACED) {
        List<Trace> runs = tracer.trace(verdict, List.of(proof.passing(), proof.failing()));
        traced.put(verdict, tabs.size());
        tabs.add(tab("Passes", runs.get(0), runs.get(1)));
        tabs.add(tab("Fails", runs.get(1), runs.get(0)));
      }
    }
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    SuiteJson.writeForPage(summary, traced, json);
    ByteArrayOutputStream viewer = new ByteArrayOutputStream();
    Page.write("suite.html", tabs, viewer);
    String page = viewer.toString(UTF_8);
    int body = page.indexOf(BODY) + BODY.length();
    // In JSON a "<" can only be inside a string, where it has an escape that ends no element.
    String data = json.toString(UTF_8).replace("<", "\\u003c");
    String script = "<script type=\"application/x-gyre-suite\">" + data + "</script>";
    out.write((page.substring(0, body) + script + page.substring(body)).getBytes(UTF_8));
  }

  private static Page.Tab tab(String title, Trace trace, Trace other) throws IOException {
    return new Page.Tab(title, JsonLines.toBytes(trace), Parting.of(trace, other));
  }
}
