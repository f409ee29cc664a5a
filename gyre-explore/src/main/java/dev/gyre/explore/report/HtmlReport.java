package dev.gyre.explore.report;

import static dev.gyre.trace.output.Table.printable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.explore.Exploration;
import dev.gyre.explore.Explorer;
import dev.gyre.explore.Outcome;
import dev.gyre.explore.Remark;
import dev.gyre.explore.compare.Parting;
import dev.gyre.explore.compare.Wording;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.trace.Limits;
import dev.gyre.trace.Trace;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.output.Page;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One page with the outcomes side by side, above the step-through viewer with a trace of each. */
public final class HtmlReport {
  private static final int MOST_SHOWN = 24;
  private static final int LONGEST_SOURCE_LINE = 200;
  private static final String BODY = "<body>";

  /** A page of many traces has less room for each than a page of one. */
  private static final Limits LIMITS = new Limits(20_000, Limits.DEFAULT.statements(), 1, 10);

  private final StringBuilder html = new StringBuilder();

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
      tabs.add(new Page.Tab("Outcome " + (shown.get(tab) + 1), JsonLines.toBytes(trace), parting));
    }
    ByteArrayOutputStream viewer = new ByteArrayOutputStream();
    Page.write(tabs, viewer);
    String page = viewer.toString(UTF_8);
    int body = page.indexOf(BODY) + BODY.length();
    String overview = new HtmlReport().overview(traces.get(0).entry(), found, shown);
    out.write((page.substring(0, body) + overview + page.substring(body)).getBytes(UTF_8));
  }

  private String overview(String entry, Exploration found, List<Integer> shown) throws IOException {
    try (InputStream css = requireNonNull(HtmlReport.class.getResourceAsStream("outcomes.css"))) {
      html.append("<style>").append(new String(css.readAllBytes(), UTF_8)).append("</style>");
    }
    html.append("<section class=\"outcomes\">");
    element("h1", "", entry + ": " + Wording.verdict(found));
    boolean isAll = shown.size() == found.outcomes().size();
    element("p", "soft", Wording.ending(found) + (isAll ? "" : " " + MOST_SHOWN + " are shown."));
    html.append("<div class=\"cards\">");
    for (int tab = 0; tab < shown.size(); tab++) {
      card(found.outcomes(), shown.get(tab), tab + 1);
    }
    html.append("</div></section>");
    // The viewer reads the address to pick a trace, and the browser to scroll down to it.
    for (int tab = 1; tab <= shown.size(); tab++) {
      html.append("<span id=\"trace=").append(tab).append("\"></span>");
    }
    return html.toString();
  }

  private void card(List<Outcome> outcomes, int index, int tab) {
    Outcome outcome = outcomes.get(index);
    html.append(outcome.isFailure() ? "<article class=\"fails\">" : "<article>");
    element("h2", "", Wording.title(index, outcome));
    html.append("<div class=\"console\">");
    for (Excerpt.Line line : Excerpt.of(outcome, outcomes.get(0))) {
      String kind = line.kind().name().toLowerCase(Locale.ROOT);
      element("div", line.onStderr() ? kind + " stderr" : kind, line.text());
    }
    Excerpt.failureOf(outcome).forEach(text -> element("div", "error", text));
    html.append("</div>");
    if (outcome.error() != null) {
      source(outcome.error());
    }
    explain(index, outcome, outcomes.get(0));
    html.append("<footer><a href=\"#trace=").append(tab).append("\">");
    html.append(outcomes.size() == 1 ? "Step through" : "Step through from where they part");
    html.append("</a>");
    element("code", "token", "--replay " + outcome.replay());
    html.append("</footer></article>");
  }

  private void explain(int index, Outcome outcome, Outcome usual) {
    if (index == 0) {
      element("p", "soft", "Nothing is delayed: each I/O step finishes in the next turn.");
      return;
    }
    element("p", "soft", Wording.departure(outcome, usual));
    element("h3", "", "It happens when");
    html.append("<ul>");
    for (Remark delay : outcome.delays()) {
      html.append("<li>").append(escape(delay.text()));
      source(delay);
      html.append("</li>");
    }
    html.append("</ul>");
  }

  private void source(Remark remark) {
    Site site = remark.site();
    if (site != null) {
      String text = Wording.shorten(site.text().strip(), LONGEST_SOURCE_LINE);
      element("code", "source", site.file() + ":" + site.line() + "  " + text);
    }
  }

  private void element(String tag, String style, String text) {
    String attribute = style.isEmpty() ? "" : " class=\"" + style + "\"";
    html.append("<" + tag + attribute + ">" + escape(text) + "</" + tag + ">");
  }

  private static String escape(String text) {
    return printable(text).replace("&", "&amp;").replace("<", "&lt;");
  }
}
