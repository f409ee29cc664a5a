package dev.gyre.trace.output;

import static java.util.Map.entry;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the JSON Lines of a trace, and checks that they are whole and of this format. */
public final class SavedTrace {
  /** Says what is wrong with a file, in words that follow its name. */
  public static final class Invalid extends Exception {
    Invalid(String message) {
      super(message);
    }
  }

  /** A browser holds no longer text. */
  private static final int MOST_BYTES = 500_000_000;

  private static final String FOREIGN = "is not a Gyre trace: ";
  private static final Set<String> NUMBERS = Set.of("id", "time", "turn", "line", "source", "code");
  private static final List<String> DESCRIBED = List.of("id", "time", "kind", "name", "label");
  private static final Map<String, List<String>> REQUIRED =
      Map.ofEntries(
          entry("wait", DESCRIBED),
          entry("enqueue", DESCRIBED),
          entry("hook", DESCRIBED),
          entry("begin", List.of("id", "time", "queue")),
          entry("end", List.of("id", "time")),
          entry("cancel", List.of("id", "time")),
          entry("phase", List.of("phase", "turn", "time")),
          entry("call", List.of("name", "source", "line")),
          entry("line", List.of("line")),
          entry("output", List.of("stream", "text")),
          entry("error", List.of("message")),
          entry("limit", List.of("message", "diagnosis")),
          entry("exit", List.of("code", "message")));

  private final Set<Object> known = new HashSet<>();
  private int number;
  private boolean exited;

  private SavedTrace() {}

  /** Returns the bytes of a sound trace. A foreign file is refused before it is read whole. */
  public static byte[] read(InputStream source) throws IOException, Invalid {
    InputStream in = new BufferedInputStream(source);
    int first = in.read();
    if (first != '{') {
      throw new Invalid(first < 0 ? "is empty" : FOREIGN + "it does not start with a JSON object");
    }
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    all.write(first);
    all.write(in.readNBytes(MOST_BYTES));
    if (all.size() > MOST_BYTES) {
      throw new Invalid("is larger than the limit of 500 MB");
    }
    byte[] bytes = all.toByteArray();
    new SavedTrace().check(bytes);
    return bytes;
  }

  private void check(byte[] bytes) throws Invalid {
    for (int start = 0, end = 0; start < bytes.length; start = ++end) {
      while (end < bytes.length && bytes[end] != '\n') {
        end++;
      }
      number++;
      Map<String, Object> line = parse(bytes, start, end);
      if (line == null) {
        throw unreadable(bytes, end >= bytes.length - 1);
      } else if (number == 1) {
        checkHeader(line);
      } else if (!line.isEmpty()) {
        checkEvent(line);
      }
    }
    if (!exited) {
      throw new Invalid("is truncated: it ends at line " + number + ", before the exit line");
    }
  }

  private Invalid unreadable(byte[] bytes, boolean last) {
    if (number == 1 && !startsAsHeader(bytes)) {
      return new Invalid(FOREIGN + "its first line is not a trace header");
    }
    return last
        ? new Invalid("is truncated: it ends in the middle of line " + number)
        : damaged("is not a JSON object");
  }

  private static boolean startsAsHeader(byte[] bytes) {
    String start = "{\"type\":\"header\"";
    for (int i = 0; i < Math.min(bytes.length, start.length()); i++) {
      if (bytes[i] != start.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns the fields of a line, with a token for each nested value, or null if it is no object.
   */
  private static @Nullable Map<String, Object> parse(byte[] bytes, int start, int end) {
    Map<String, Object> fields = new HashMap<>();
    try (JsonParser json = Json.FACTORY.createParser(bytes, start, end - start)) {
      JsonToken opening = json.nextToken();
      if (opening != JsonToken.START_OBJECT) {
        return opening == null ? fields : null;
      }
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        JsonToken token = json.nextToken();
        Object other = token.isNumeric() ? json.getNumberValue() : token;
        fields.put(name, token == JsonToken.VALUE_STRING ? json.getText() : other);
        json.skipChildren();
      }
      return json.nextToken() == null ? fields : null;
    } catch (IOException malformed) {
      return null;
    }
  }

  private void checkHeader(Map<String, Object> header) throws Invalid {
    if (!JsonLines.FORMAT.equals(header.get("format"))) {
      throw new Invalid(FOREIGN + "its first line is not a trace header");
    } else if (!(header.get("version") instanceof Integer version)) {
      throw damaged("has no format version");
    } else if (version != JsonLines.VERSION) {
      throw new Invalid(
          "has format version " + version + ", and this Gyre reads version " + JsonLines.VERSION);
    } else if (header.get("sources") != JsonToken.START_ARRAY) {
      throw damaged("has no sources");
    }
  }

  private void checkEvent(Map<String, Object> line) throws Invalid {
    if (!(line.get("type") instanceof String type)) {
      throw damaged("has no type");
    } else if (exited) {
      throw damaged("comes after the exit line");
    }
    for (String field : REQUIRED.getOrDefault(type, List.of())) {
      if (!(NUMBERS.contains(field) ? Number.class : String.class).isInstance(line.get(field))) {
        throw damaged("has no valid \"" + field + "\"");
      }
    }
    Object id = line.get("id");
    if (line.containsKey("kind") && id != null) {
      known.add(id);
    } else if (id != null && REQUIRED.containsKey(type) && !known.contains(id)) {
      throw damaged("names a callback that was never scheduled");
    }
    exited = type.equals("exit");
  }

  private Invalid damaged(String fault) {
    return new Invalid("is damaged: line " + number + " " + fault);
  }
}
