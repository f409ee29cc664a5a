package dev.gyre.explore.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.gyre.explore.Exploration;
import dev.gyre.explore.Outcome;
import dev.gyre.explore.Remark;
import dev.gyre.explore.compare.Difference;
import dev.gyre.explore.compare.Wording;
import dev.gyre.node.engine.realm.Site;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An exploration as one line of JSON. docs/explore.md lists the fields. */
public final class JsonReport {
  private JsonReport() {}

  public static void write(Exploration found, OutputStream out) throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
      json.writeStartObject();
      json.writeArrayFieldStart("outcomes");
      for (Outcome outcome : found.outcomes()) {
        write(json, outcome, found.outcomes().get(0));
      }
      json.writeEndArray();
      json.writeNumberField("schedules", found.schedules());
      json.writeBooleanField("exhaustive", found.isExhaustive());
      json.writeStringField("end", found.end().name().toLowerCase(Locale.ROOT).replace('_', '-'));
      json.writeArrayFieldStart("untried");
      for (String clause : found.untried()) {
        json.writeString(clause);
      }
      json.writeEndArray();
      writeRemarks(json, "outOfReach", found.outOfReach());
      json.writeBooleanField("repeatable", found.isRepeatable());
      json.writeNumberField("milliseconds", found.took().toMillis());
      json.writeStringField("summary", Wording.verdict(found) + " " + Wording.ending(found));
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private static void write(JsonGenerator json, Outcome outcome, Outcome usual) throws IOException {
    Remark error = outcome.error();
    json.writeStartObject();
    json.writeStringField("stdout", outcome.stdout());
    json.writeNumberField("exitCode", outcome.exitCode());
    json.writeStringField("error", error == null ? null : error.text());
    json.writeStringField("replay", outcome.replay());
    json.writeStringField("stderr", outcome.stderr());
    json.writeStringField("ownStderr", outcome.ownStderr());
    writeSite(json, "errorAt", error == null ? null : error.site());
    json.writeStringField(
        "departure", outcome.equals(usual) ? null : Wording.departure(outcome, usual));
    writeDifference(json, Difference.between(outcome, usual));
    writeRemarks(json, "delays", outcome.delays());
    json.writeEndObject();
  }

  private static void writeRemarks(JsonGenerator json, String name, List<Remark> remarks)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (Remark remark : remarks) {
      json.writeStartObject();
      json.writeStringField("text", remark.text());
      writeSite(json, "at", remark.site());
      writeSite(json, "rival", remark.rival());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeDifference(JsonGenerator json, @Nullable Difference first)
      throws IOException {
    if (first == null) {
      json.writeNullField("departsAt");
      return;
    }
    json.writeObjectFieldStart("departsAt");
    json.writeStringField("stream", first.onStderr() ? "stderr" : "stdout");
    json.writeNumberField("line", first.line() + 1);
    json.writeEndObject();
  }

  private static void writeSite(JsonGenerator json, String name, @Nullable Site site)
      throws IOException {
    if (site == null) {
      json.writeNullField(name);
      return;
    }
    json.writeObjectFieldStart(name);
    json.writeStringField("file", site.file());
    json.writeNumberField("line", site.line());
    json.writeEndObject();
  }
}
