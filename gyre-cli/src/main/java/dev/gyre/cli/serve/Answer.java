package dev.gyre.cli.serve;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.gyre.trace.Trace;
import dev.gyre.trace.output.JsonLines;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** The JSON that playground/src/server.ts reads. */
final class Answer {
  private interface Fields {
    void writeTo(JsonGenerator json) throws IOException;
  }

  private Answer() {}

  /** A trace, and the index of the event to open it at. */
  static byte[] of(Trace trace, int event) throws IOException {
    byte[] lines = JsonLines.toBytes(trace);
    return object(
        json -> {
          json.writeNumberField("event", event);
          json.writeFieldName("trace");
          json.writeUTF8String(lines, 0, lines.length);
        });
  }

  /** Why a script could not be seen through to the end. */
  static byte[] problem(String reason) throws IOException {
    return object(json -> json.writeStringField("problem", reason));
  }

  private static byte[] object(Fields fields) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = new JsonFactory().createGenerator(bytes)) {
      json.writeStartObject();
      fields.writeTo(json);
      json.writeEndObject();
    }
    return bytes.toByteArray();
  }
}
