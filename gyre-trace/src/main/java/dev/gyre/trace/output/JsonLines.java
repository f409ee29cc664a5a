package dev.gyre.trace.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gyre.loop.Queue;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Event;
import dev.gyre.trace.Event.Change;
import dev.gyre.trace.Summary;
import dev.gyre.trace.Trace;
import dev.gyre.trace.Trace.Place;
import dev.gyre.trace.summary.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a trace in the format of docs/trace-format.md: a header, then a line for each event. */
public final class JsonLines {
  static final String FORMAT = "gyre-trace";
  static final int VERSION = 1;

  private final JsonGenerator json;

  /** The number of the further loop whose lines it writes, or 0. */
  private final int loop;

  private JsonLines(JsonGenerator json, int loop) {
    this.json = json;
    this.loop = loop;
  }

  public static void write(Trace trace, OutputStream out) throws IOException {
    try (JsonGenerator json = Json.FACTORY.createGenerator(out)) {
      new JsonLines(json, 0).trace(trace, "");
    }
  }

  static void write(Summary summary, OutputStream out) throws IOException {
    try (JsonGenerator json = Json.FACTORY.createGenerator(out)) {
      new JsonLines(json, 0).summary(summary);
    }
  }

  private void trace(Trace trace, String name) throws IOException {
    header(trace, name);
    endLine();
    for (Event event : trace.events()) {
      for (int at = 0; event instanceof Event.Exit && at < trace.loops().size(); at++) {
        Trace.Loop further = trace.loops().get(at);
        new JsonLines(json, at + 1).trace(further.trace(), further.name());
      }
      event(event);
      endLine();
    }
  }

  public static byte[] toBytes(Trace trace) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      write(trace, bytes);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  private void header(Trace trace, String name) throws IOException {
    startLine("header");
    json.writeStringField("format", FORMAT);
    json.writeNumberField("version", VERSION);
    json.writeStringField("entry", trace.entry());
    json.writeStringField("clock", trace.virtualTime() ? "virtual" : "real");
    text("name", name);
    if (trace.dropped() > 0) {
      json.writeNumberField("dropped", trace.dropped());
    }
    Map<String, Integer> tails = new HashMap<>();
    trace
        .sources()
        .forEach(
            source -> tailsOf(source.name()).forEach(tail -> tails.merge(tail, 1, Integer::sum)));
    json.writeArrayFieldStart("sources");
    for (Trace.Source source : trace.sources()) {
      json.writeStartObject();
      json.writeStringField("name", source.name());
      String tail =
          tailsOf(source.name())
              .filter(each -> tails.getOrDefault(each, 1) == 1)
              .findFirst()
              .orElse(source.name());
      text("short", tail.equals(source.name()) ? "" : tail);
      json.writeStringField("text", source.text());
      json.writeEndObject();
    }
    json.writeEndArray();
    if (!trace.summary().sections().isEmpty()) {
      json.writeFieldName("summary");
      summary(trace.summary());
    }
  }

  /** Returns "c.js", "b/c.js" and "a/b/c.js" for the last. */
  private static Stream<String> tailsOf(String name) {
    return IntStream.iterate(name.length() - 1, at -> at >= 0, at -> at - 1)
        .filter(at -> at == 0 || name.charAt(at - 1) == '/')
        .mapToObj(name::substring);
  }

  private void summary(Summary summary) throws IOException {
    json.writeStartArray();
    for (Summary.Section section : summary.sections()) {
      json.writeStartObject();
      json.writeStringField("key", section.key());
      json.writeStringField("title", section.title());
      text("note", section.note());
      json.writeArrayFieldStart("rows");
      for (Summary.Row row : section.rows()) {
        json.writeStartObject();
        json.writeStringField("figure", row.figure());
        json.writeNumberField("value", row.value());
        json.writeStringField("text", row.text());
        if (row.callback() != null) {
          json.writeNumberField("id", row.callback());
        }
        place(row.place());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void event(Event event) throws IOException {
    if (event instanceof Event.Changed changed) {
      changed(changed);
    } else if (event instanceof Event.PhaseBegan began) {
      phase(began);
    } else if (event instanceof Event.Called called) {
      startLine("call");
      json.writeStringField("name", called.name());
      place(called.place());
      if (called.listener() != null) {
        json.writeObjectFieldStart("listener");
        text("event", called.listener().event());
        place(called.listener().place());
        json.writeEndObject();
      }
    } else if (event instanceof Event.Delayed delayed) {
      startLine("delay", delayed.time());
      json.writeStringField("text", delayed.text());
      id("id", delayed.callback());
      place(delayed.callback() == null ? null : delayed.callback().scheduledAt());
    } else if (event instanceof Event.Reached reached) {
      startLine("line");
      json.writeNumberField("line", reached.line());
    } else if (event instanceof Event.Returned) {
      startLine("return");
    } else if (event instanceof Event.Skipped) {
      startLine("skip");
    } else if (event instanceof Event.Output output) {
      startLine("output", output.time());
      json.writeStringField("stream", output.stderr() ? "stderr" : "stdout");
      json.writeStringField("text", output.text());
      id("id", output.callback());
    } else {
      outcome(event);
    }
  }

  private void outcome(Event event) throws IOException {
    if (event instanceof Event.Failed failed) {
      startLine("error", failed.time());
      json.writeStringField("origin", failed.rejection() ? "rejection" : "throw");
      json.writeStringField("message", failed.message());
      id("id", failed.callback());
      place(failed.place());
      flag("handled", failed.handled());
    } else if (event instanceof Event.Stopped stopped) {
      startLine("limit", stopped.time());
      json.writeStringField("limit", stopped.limit());
      json.writeStringField("message", stopped.message());
      json.writeStringField("diagnosis", stopped.diagnosis());
      place(stopped.place());
    } else {
      Event.Exit exit = (Event.Exit) event;
      startLine("exit", exit.time());
      json.writeNumberField("code", exit.code());
      json.writeStringField("reason", Words.lowerCase(exit.reason()));
      if (exit.by() != null) {
        json.writeStringField("by", Words.lowerCase(exit.by()));
      }
      json.writeNumberField("left", exit.left());
      json.writeStringField("message", exit.message());
      place(exit.place());
    }
  }

  private void changed(Event.Changed changed) throws IOException {
    Callback callback = changed.callback();
    Change change = changed.change();
    boolean hook = callback.queue() == Queue.HOOK;
    if (hook) {
      startLine(change == Change.BEGIN ? "hook" : "hookEnd", changed.time());
    } else {
      startLine(Words.lowerCase(change), changed.time());
      json.writeStringField("queue", Words.of(callback.queue()));
    }
    id("id", callback);
    boolean unqueued = hook || callback.queue() == Queue.MAIN;
    if (change == Change.WAIT || change == Change.ENQUEUE || (unqueued && change == Change.BEGIN)) {
      describe(callback);
    }
    flag("cut", change == Change.END && callback.wasCutShort());
    alive(changed.alive());
  }

  private void describe(Callback callback) throws IOException {
    json.writeStringField("kind", callback.kind());
    json.writeStringField("name", callback.name());
    json.writeStringField("label", callback.label());
    id("cause", callback.cause());
    place(callback.scheduledAt());
    if (callback.delay() > 0) {
      json.writeNumberField("delay", callback.delay());
    }
    flag("again", callback.isRepeat());
    text("event", callback.event());
    Callback.Function function = callback.function();
    if (function != null) {
      json.writeFieldName("code");
      json.writeArray(
          new int[] {function.place().source(), function.start(), function.end()}, 0, 3);
    }
  }

  private void phase(Event.PhaseBegan began) throws IOException {
    startLine("phase", began.time());
    json.writeStringField("phase", Words.of(began.phase()));
    json.writeNumberField("turn", began.turn());
    alive(began.alive());
  }

  private void alive(Event.@Nullable Alive alive) throws IOException {
    if (alive == null) {
      return;
    } else if (alive.handle() != null) {
      json.writeStringField("handle", alive.handle());
    } else if (alive.callback() == null) {
      json.writeNullField("alive");
    }
    id("alive", alive.callback());
    if (alive.opened() != null) {
      json.writeFieldName("opened");
      json.writeArray(new int[] {alive.opened().source(), alive.opened().line()}, 0, 2);
    }
  }

  private void text(String field, String text) throws IOException {
    if (!text.isEmpty()) {
      json.writeStringField(field, text);
    }
  }

  private void flag(String field, boolean isSet) throws IOException {
    if (isSet) {
      json.writeBooleanField(field, true);
    }
  }

  private void id(String field, @Nullable Callback callback) throws IOException {
    if (callback != null) {
      json.writeNumberField(field, callback.id());
    }
  }

  private void place(@Nullable Place place) throws IOException {
    if (place != null) {
      json.writeNumberField("source", place.source());
      json.writeNumberField("line", place.line());
    }
  }

  private void startLine(String type) throws IOException {
    json.writeStartObject();
    json.writeStringField("type", loop == 0 ? type : "loop");
    if (loop > 0) {
      json.writeNumberField("loop", loop);
      json.writeStringField("is", type);
    }
  }

  private void startLine(String type, long time) throws IOException {
    startLine(type);
    json.writeFieldName("time");
    json.writeNumber(Words.millis(time));
  }

  private void endLine() throws IOException {
    json.writeEndObject();
    json.writeRaw('\n');
  }
}
