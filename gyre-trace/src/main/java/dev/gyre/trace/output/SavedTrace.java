package dev.gyre.trace.output;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.gyre.trace.Trace;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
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

  private final Map<Object, Restored> loops = new LinkedHashMap<>();
  private @Nullable Restored first;

  /** Where the header's closing brace is, if it has no summary. */
  private int summaryAt = -1;

  private SavedTrace() {}

  /**
   * A sound trace.
   *
   * @param jsonLines with a summary, if it was saved without one
   * @param outline its summary, its further loops' and how each ended
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and a copy would be large.
  public record Opened(byte[] jsonLines, Trace outline) {}

  /** Returns the bytes of a sound trace. A foreign file is refused before it is read whole. */
  public static byte[] read(InputStream source) throws IOException, Invalid {
    return new SavedTrace().load(source);
  }

  /** As {@link #read}, and gives the summary too. */
  public static Opened open(InputStream source) throws IOException, Invalid {
    SavedTrace saved = new SavedTrace();
    return saved.opened(saved.load(source));
  }

  private byte[] load(InputStream source) throws IOException, Invalid {
    InputStream in = inUtf8(new BufferedInputStream(source));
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
    check(bytes);
    return bytes;
  }

  /** A shell on Windows saves what it redirects with a byte order mark, and perhaps in UTF-16. */
  private static InputStream inUtf8(InputStream in) throws IOException {
    in.mark(3);
    String start = HexFormat.of().formatHex(in.readNBytes(3));
    if (start.equals("efbbbf")) {
      return in;
    }
    in.reset();
    return start.equals("fffe7b")
        ? new ByteArrayInputStream(
            new String(in.readNBytes(2 * MOST_BYTES + 4), UTF_16).getBytes(UTF_8))
        : in;
  }

  private Opened opened(byte[] bytes) throws IOException {
    List<Trace.Loop> others =
        loops.values().stream()
            .filter(Restored::hasEnded)
            .map(loop -> new Trace.Loop(loop.name(), loop.trace()))
            .toList();
    Trace outline = requireNonNull(first).trace().withLoops(others);
    if (summaryAt < 0) {
      return new Opened(bytes, outline);
    }
    ByteArrayOutputStream whole = new ByteArrayOutputStream(bytes.length + 4096);
    whole.write(bytes, 0, summaryAt);
    whole.write(",\"summary\":".getBytes(UTF_8));
    JsonLines.write(outline.summary(), whole);
    whole.write(bytes, summaryAt, bytes.length - summaryAt);
    return new Opened(whole.toByteArray(), outline);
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
        first = new Restored(new Fields(line));
        for (int at = start; at < end && !line.containsKey("summary"); at++) {
          summaryAt = bytes[at] == '}' ? at : summaryAt;
        }
      } else if (!line.isEmpty()) {
        checkEvent(line);
        restore(new Fields(line));
      }
    }
    if (!exited) {
      throw new Invalid("is truncated: it ends at line " + number + ", before the exit line");
    }
  }

  private void restore(Fields line) {
    if (!line.text("type").equals("loop")) {
      requireNonNull(first).add(line.text("type"), line);
    } else if (line.text("is").equals("header")) {
      loops.put(line.number("loop"), new Restored(line));
    } else if (loops.containsKey(line.number("loop"))) {
      requireNonNull(loops.get(line.number("loop"))).add(line.text("is"), line);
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

  /** Returns the fields of a line, or null if it is no object. */
  private static @Nullable Map<String, Object> parse(byte[] bytes, int start, int end) {
    try (JsonParser json = Json.FACTORY.createParser(bytes, start, end - start)) {
      JsonToken opening = json.nextToken();
      if (opening != JsonToken.START_OBJECT) {
        return opening == null ? Map.of() : null;
      }
      Map<String, Object> fields = Fields.read(json).values();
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
    } else if (!(header.get("sources") instanceof List)) {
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
    if (line.containsKey("kind") && id != null && !type.equals("loop")) {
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
