package dev.gyre.explore.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.gyre.explore.Exploration;
import dev.gyre.explore.Outcome;
import dev.gyre.explore.Remark;
import dev.gyre.explore.compare.Wording;
import dev.gyre.loop.search.Report.End;
import dev.gyre.node.engine.realm.Site;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A search as viewer/src/outcomes.ts shows it, in the search page and in the playground. */
final class Cards {
  private static final int LONGEST_SOURCE_LINE = 200;

  private final JsonGenerator json;

  private Cards(JsonGenerator json) {
    this.json = json;
  }

  /**
   * Returns JSON.
   *
   * @param shown the indexes of the outcomes that get a card
   * @param picked those of them whose trace a page holds
   */
  static String of(Exploration found, List<Integer> shown, List<Integer> picked)
      throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      json.writeStartObject();
      json.writeStringField("verdict", Wording.verdict(found));
      json.writeStringField("ending", Wording.ending(found));
      json.writeBooleanField("canGoOn", found.end() == End.TIME);
      json.writeNumberField("total", found.outcomes().size());
      json.writeArrayFieldStart("outcomes");
      for (int index : shown) {
        new Cards(json).card(found.outcomes(), index, picked.contains(index));
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    return text.toString();
  }

  private void card(List<Outcome> outcomes, int index, boolean isPicked) throws IOException {
    Outcome outcome = outcomes.get(index);
    json.writeStartObject();
    json.writeNumberField("number", index + 1);
    json.writeBooleanField("fails", outcome.isFailure());
    json.writeNumberField("exitCode", outcome.exitCode());
    json.writeBooleanField("picked", isPicked);
    json.writeStringField("token", outcome.replay());
    json.writeArrayFieldStart("lines");
    for (Excerpt.Line line : Excerpt.of(outcome, outcomes.get(0))) {
      json.writeStartObject();
      json.writeStringField("kind", line.kind().name().toLowerCase(Locale.ROOT));
      json.writeStringField("stream", line.onStderr() ? "stderr" : "stdout");
      json.writeStringField("text", line.text());
      json.writeEndObject();
    }
    json.writeEndArray();
    if (outcome.error() != null) {
      json.writeFieldName("error");
      remark(new Remark(String.join("\n", Excerpt.failureOf(outcome)), outcome.error().site()));
    }
    if (index > 0) {
      json.writeStringField("departure", Wording.departure(outcome, outcomes.get(0)));
    }
    json.writeArrayFieldStart("delays");
    for (Remark delay : outcome.delays()) {
      remark(delay);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void remark(Remark remark) throws IOException {
    json.writeStartObject();
    json.writeStringField("text", remark.text());
    site("at", remark.site());
    site("rival", remark.rival());
    json.writeEndObject();
  }

  private void site(String name, @Nullable Site site) throws IOException {
    if (site != null) {
      json.writeObjectFieldStart(name);
      json.writeStringField("file", site.file());
      json.writeNumberField("line", site.line());
      json.writeStringField("text", Wording.shorten(site.text().strip(), LONGEST_SOURCE_LINE));
      json.writeEndObject();
    }
  }
}
