package dev.gyre.explore.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.explore.Exploration;
import dev.gyre.explore.Explorer;
import dev.gyre.explore.compare.Parting;
import dev.gyre.trace.Limits;
import dev.gyre.trace.Trace;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.output.Page;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One page with the outcomes side by side, above the step-through viewer with a trace of each. */
public final class HtmlReport {
  private static final int MOST_SHOWN = 24;
  private static final String BODY = "<body>";

  /** A page of many traces has less room for each than a page of one. */
  private static final Limits LIMITS = new Limits(20_000, Limits.DEFAULT.statements(), 1, 10);

  private HtmlReport() {}

  /** Traces the outcomes that {@code explorer} found, and writes the page. */
  public static void write(Explorer explorer, Exploration found, OutputStream out)
      throws IOException {
    List<Integer> shown = Selection.of(found.outcomes(), MOST_SHOWN);
    List<Trace> traces =
        shown.stream().map(index -> explorer.trace(found.outcomes().get(index), LIMITS)).toList();
    List<Page.Tab> tabs = new ArrayList<>();
    for (int tab = 0; tab < traces.size(); tab++) {
      Trace trace = traces.get(tab);
      int parting = traces.size() == 1 ? 0 : Parting.of(trace, traces.get(tab == 0 ? 1 : 0));
      int opening = trace.firstDelay() >= 0 ? trace.firstDelay() : parting;
      tabs.add(new Page.Tab("Outcome " + (shown.get(tab) + 1), JsonLines.toBytes(trace), opening));
    }
    ByteArrayOutputStream viewer = new ByteArrayOutputStream();
    Page.write(tabs, viewer);
    String page = viewer.toString(UTF_8);
    int body = page.indexOf(BODY) + BODY.length();
    // In JSON a "<" can only be inside a string, where it has an escape that ends no element.
    String cards = Cards.of(found, shown, shown).replace("<", "\\u003c");
    String script = "<script type=\"application/x-gyre-search\">" + cards + "</script>";
    out.write((page.substring(0, body) + script + page.substring(body)).getBytes(UTF_8));
  }

  /** Returns every outcome as the JSON that Gyre's own pages read. Its form may change. */
  public static String cardsOf(Exploration found) throws IOException {
    List<Integer> all = IntStream.range(0, found.outcomes().size()).boxed().toList();
    return Cards.of(found, all, Selection.of(found.outcomes(), MOST_SHOWN));
  }
}
