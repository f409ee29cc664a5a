package dev.gyre.trace.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gyre.loop.Queue;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Event;
import dev.gyre.trace.Event.Change;
import dev.gyre.trace.Trace;
import dev.gyre.trace.Trace.Place;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Writes a trace in the format of docs/trace-format.md: a header, then a line for each event. */
public final class JsonLines {
  static final String FORMAT = "gyre-trace";
  static final int VERSION = 1;

  private final JsonGenerator json;

  private JsonLines(JsonGenerator json) {
    this.json = json;
  }

  public static void write(Trace trace, OutputStream out) throws IOException {
    try (JsonGenerator json = Json.FACTORY.createGenerator(out)) {
      JsonLines lines = new JsonLines(json);
      lines.header(trace);
      lines.endLine();
      for (Event event : trace.events()) {
        lines.event(event);
        lines.endLine();
      }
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

  private void header(Trace trace) throws IOException {
    startLine("header");
    json.writeStringField("format", FORMAT);
    json.writeNumberField("version", VERSION);
    json.writeStringField("entry", trace.entry());
    json.writeStringField("clock", trace.virtualTime() ? "virtual" : "real");
    json.writeArrayFieldStart("sources");
    for (Trace.Source source : trace.sources()) {
      json.writeStartObject();
      json.writeStringField("name", source.name());
      json.writeStringField("text", source.text());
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
    Event.Alive alive = began.alive();
    if (alive != null) {
      id("alive", alive.callback());
      if (alive.handle() != null) {
        json.writeStringField("handle", alive.handle());
      }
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
    json.writeStringField("type", type);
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
