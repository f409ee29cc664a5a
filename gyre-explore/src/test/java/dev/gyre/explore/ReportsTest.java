package dev.gyre.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.explore.compare.Parting;
import dev.gyre.explore.report.HtmlReport;
import dev.gyre.explore.report.JsonReport;
import dev.gyre.explore.report.TextReport;
import dev.gyre.loop.Queue;
import dev.gyre.trace.Event;
import dev.gyre.trace.Limits;
import dev.gyre.trace.Trace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ReportsTest {
  private final Explorer explorer = Fixtures.explorer("steady/markup.js");
  private final Exploration found = explorer.explore(ExplorerTest.UNHURRIED);
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  @Test
  void textShowsTheDepartureAndObeysNoEscapes() {
    assertThat(TextReport.of(found, token -> "run " + token, false))
        .doesNotContain("\033")
        .contains("\\x1b[2J", "  > &amp;\n", "Replay: run " + found.outcomes().get(1).replay())
        .contains(
            "At line 2 of the output it prints \"&amp;\", where the default schedule prints \"<b>\"")
        .contains("2 outcomes; none fails.", "The search was exhaustive");
  }

  @Test
  void textNamesTheBoundThatEndedTheSearch() {
    Exploration brief = explorer.explore(ExplorerTest.UNHURRIED.withSchedules(1));

    assertThat(TextReport.of(brief, token -> token, false))
        .contains("not exhaustive", "limit on schedules");
  }

  @Test
  void jsonHasTheDocumentedFields() throws IOException {
    JsonReport.write(found, out);

    assertThat(out.toString(UTF_8))
        .startsWith(
            "{\"outcomes\":[{\"stdout\":\"</script><img src=x>\\u001B[2J\\n<b>\\n&amp;\\n\"")
        .contains("\"exitCode\":0,\"error\":null,\"replay\":\"g2.")
        .contains("\"schedules\":" + found.schedules() + ",\"exhaustive\":true");
  }

  @Test
  void pageKeepsOutputAsText() throws IOException {
    HtmlReport.write(explorer, found, out);

    assertThat(out.toString(UTF_8))
        .doesNotContain("<img src=x>")
        .contains("\\u003c/script>\\u003cimg src=x>", "\"number\":2");
  }

  @Test
  void tracesPartAtTheFirstCallbackThatDiffers() {
    Trace usual = explorer.trace(found.outcomes().get(0), Limits.DEFAULT);
    Trace other = explorer.trace(found.outcomes().get(1), Limits.DEFAULT);

    assertThat(queueAt(usual, Parting.of(usual, other))).isEqualTo(Queue.TIMERS);
    assertThat(queueAt(other, Parting.of(other, usual))).isEqualTo(Queue.CHECK);
  }

  private static Queue queueAt(Trace trace, int event) {
    return ((Event.Changed) trace.events().get(event)).callback().queue();
  }
}
