package dev.gyre.explore.suite.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.gyre.explore.suite.Verdict;
import dev.gyre.explore.suite.Verdict.Line;
import dev.gyre.explore.suite.Verdict.Proof;
import dev.gyre.explore.suite.Verdict.Statement;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** The verdicts as one line of JSON. docs/test.md lists the fields. */
public final class SuiteJson {
  private SuiteJson() {}

  public static void write(Summary summary, OutputStream out) throws IOException {
    writeForPage(summary, Map.of(), out);
  }

  /** {@code traced} says where among a page's traces the two runs of a test are. */
  static void writeForPage(Summary summary, Map<Verdict, Integer> traced, OutputStream out)
      throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
      json.writeStartObject();
      json.writeArrayFieldStart("tests");
      for (Verdict verdict : summary.verdicts()) {
        json.writeStartObject();
        writeFields(json, verdict);
        if (traced.containsKey(verdict)) {
          json.writeObjectField("trace", traced.get(verdict));
        }
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeNumberField("milliseconds", summary.took().toMillis());
      json.writeStringField("summary", summary.tally());
      json.writeStringField("reach", summary.reach());
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private static void writeFields(JsonGenerator json, Verdict verdict) throws IOException {
    Proof proof = verdict.proof();
    json.writeStringField("title", verdict.title());
    json.writeStringField("file", verdict.file());
    json.writeNumberField("line", verdict.line());
    json.writeStringField("verdict", verdict.kind().word());
    json.writeNumberField("schedules", verdict.schedules());
    json.writeBooleanField("exhaustive", verdict.isExhaustive());
    json.writeStringField("replay", proof == null ? null : proof.failing());
    json.writeFieldName("parents");
    json.writeArray(verdict.parents().toArray(String[]::new), 0, verdict.parents().size());
    json.writeStringField("reason", verdict.reason());
    json.writeStringField("extent", SuiteText.extent(verdict));
    if (proof != null) {
      json.writeStringField("command", verdict.replayCommand());
      json.writeStringField("passing", proof.passing());
      json.writeFieldName("error");
      write(json, proof.error());
      json.writeStringField("condition", SuiteText.condition(verdict, proof));
      json.writeArrayFieldStart("delays");
      for (Statement delay : proof.delays()) {
        write(json, delay);
      }
      json.writeEndArray();
    }
  }

  private static void write(JsonGenerator json, Statement statement) throws IOException {
    json.writeStartObject();
    json.writeStringField("text", statement.text());
    json.writeArrayFieldStart("at");
    for (Line line : statement.lines()) {
      json.writeStartObject();
      json.writeStringField("file", line.file());
      json.writeNumberField("line", line.number());
      json.writeStringField("text", line.text());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
