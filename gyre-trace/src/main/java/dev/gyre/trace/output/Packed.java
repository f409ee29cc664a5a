package dev.gyre.trace.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The form in which a page holds a large trace, which a browser reads many times as fast. Most
 * lines differ from an earlier one only in their times and ids. So each is written as the number of
 * its shape, and the step that each of those fields has taken since it was last written.
 */
final class Packed {
  private static final List<String> VARYING = List.of("time", "id", "cause", "turn", "alive");

  /** The fields that stay, as a JSON object, and the names of those that vary. */
  private record Shape(String line, List<String> vary) {}

  private final Map<Shape, Integer> shapes = new LinkedHashMap<>();
  private final long[] last = new long[VARYING.size()];
  private final long[] steps = new long[VARYING.size()];
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  private Packed() {}

  static void write(byte[] jsonLines, OutputStream out) throws IOException {
    Packed packed = new Packed();
    try (JsonParser in = Json.FACTORY.createParser(jsonLines);
        JsonGenerator fixed = Json.FACTORY.createGenerator(packed.line);
        JsonGenerator json = Json.FACTORY.createGenerator(out)) {
      json.writeStartObject();
      json.writeNumberField("packed", 1);
      json.writeArrayFieldStart("data");
      while (in.nextToken() != null) {
        packed.pack(in, fixed, json);
      }
      json.writeEndArray();
      json.writeArrayFieldStart("shapes");
      for (Shape shape : packed.shapes.keySet()) {
        json.writeStartObject();
        json.writeFieldName("line");
        json.writeRawValue(shape.line);
        json.writeFieldName("vary");
        json.writeArray(shape.vary.toArray(String[]::new), 0, shape.vary.size());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  private void pack(JsonParser in, JsonGenerator fixed, JsonGenerator json) throws IOException {
    List<String> vary = new ArrayList<>();
    fixed.writeStartObject();
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      JsonToken token = in.nextToken();
      int field = VARYING.indexOf(name);
      boolean isTime = field == 0 && token.isNumeric();
      if ((isTime || (field > 0 && token == JsonToken.VALUE_NUMBER_INT)) && !vary.contains(name)) {
        long value = Math.round(in.getDoubleValue() * (isTime ? 1000 : 1));
        steps[vary.size()] = value - last[field];
        last[field] = value;
        vary.add(name);
      } else {
        fixed.writeFieldName(name);
        fixed.copyCurrentStructure(in);
      }
    }
    fixed.writeEndObject();
    fixed.flush();
    Shape shape = new Shape(line.toString(StandardCharsets.UTF_8), vary);
    line.reset();
    json.writeNumber(shapes.computeIfAbsent(shape, first -> shapes.size()));
    for (int at = 0; at < vary.size(); at++) {
      json.writeNumber(steps[at]);
    }
  }
}
