package dev.gyre.trace.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Event;
import dev.gyre.trace.Trace;
import dev.gyre.trace.summary.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes the Trace Event format: a track of phases, a track of callbacks, and an arrow from each
 * cause to its callback.
 *
 * <p>No virtual time passes in a callback, and a slice of no length can neither be seen nor hold an
 * arrow. So each event is put at least a microsecond after the one before.
 */
public final class Perfetto {
  private static final int PHASES = 1;
  private static final int CALLBACKS = 2;

  private final Trace trace;
  private final JsonGenerator json;

  /** Each loop is shown as a process, counted from 1. */
  private final int process;

  private final Map<Callback, Long> scheduledAt = new HashMap<>();
  private final Map<Callback, Long> endedAt = new HashMap<>();
  private long micros;
  private boolean inPhase;

  private Perfetto(Trace trace, JsonGenerator json, int process) {
    this.process = process;
    this.trace = trace;
    this.json = json;
  }

  public static void write(Trace trace, OutputStream out) throws IOException {
    try (JsonGenerator json = Json.FACTORY.createGenerator(out)) {
      json.writeStartObject();
      json.writeStringField("displayTimeUnit", "ms");
      json.writeArrayFieldStart("traceEvents");
      int process = 1;
      new Perfetto(trace, json, process).loop("gyre");
      for (Trace.Loop loop : trace.loops()) {
        new Perfetto(loop.trace(), json, ++process).loop(loop.name());
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  private void loop(String name) throws IOException {
    emit("M", "process_name", PHASES, Map.of("name", name));
    emit("M", "thread_name", PHASES, Map.of("name", "phases"));
    emit("M", "thread_name", CALLBACKS, Map.of("name", "callbacks"));
    for (Event event : trace.events()) {
      event(event);
    }
  }

  private void event(Event event) throws IOException {
    if (event instanceof Event.Changed changed) {
      advance(changed.time());
      changed(changed);
    } else if (event instanceof Event.PhaseBegan began) {
      endPhase(began.time());
      emit("B", Words.of(began.phase()), PHASES, Map.of("turn", began.turn()));
      inPhase = true;
    } else if (event instanceof Event.Output output) {
      instant(output.stderr() ? "stderr" : "stdout", output.text(), output.time());
    } else if (event instanceof Event.Failed failed) {
      instant("error", failed.message(), failed.time());
    } else if (event instanceof Event.Delayed delayed) {
      instant("delay", delayed.text(), delayed.time());
    } else if (event instanceof Event.Stopped stopped) {
      instant("limit", stopped.message() + ": " + stopped.diagnosis(), stopped.time());
    } else if (event instanceof Event.Exit exit) {
      instant("exit " + exit.code(), exit.message(), exit.time());
      endPhase(exit.time());
    }
  }

  private void advance(long nanos) {
    micros = Math.max(micros + 1, nanos / 1_000);
  }

  private void endPhase(long time) throws IOException {
    advance(time);
    if (inPhase) {
      emit("E", "", PHASES, Map.of());
    }
  }

  private void instant(String name, String text, long time) throws IOException {
    advance(time);
    emit("i", name, CALLBACKS, Map.of("text", text));
  }

  private void changed(Event.Changed changed) throws IOException {
    Callback callback = changed.callback();
    switch (changed.change()) {
      case WAIT, ENQUEUE -> scheduledAt.putIfAbsent(callback, micros);
      case BEGIN -> begin(callback);
      case END -> {
        endedAt.put(callback, micros);
        emit("E", "", CALLBACKS, Map.of());
      }
      case CANCEL -> emit("i", "cancel", CALLBACKS, Map.of("text", callback.label()));
    }
  }

  private void begin(Callback callback) throws IOException {
    Trace.Place place = callback.scheduledAt();
    String name = callback.label() + (callback.function() == null ? "" : " " + callback.name());
    String line = place == null ? "" : Trace.describe(place, trace.sources());
    emit("B", name, CALLBACKS, Map.of("queue", Words.of(callback.queue()), "scheduled", line));
    Long scheduled = scheduledAt.remove(callback);
    Callback cause = callback.cause();
    if (scheduled != null && cause != null) {
      // An arrow must start inside a slice, and an error's listeners run after their cause ends.
      arrow("s", callback, Math.min(scheduled, endedAt.getOrDefault(cause, Long.MAX_VALUE) - 1));
      arrow("f", callback, micros);
    }
  }

  private void arrow(String end, Callback callback, long at) throws IOException {
    start(end, "cause", CALLBACKS, at);
    json.writeNumberField("id", ((long) (process - 1) << 32) + callback.id());
    json.writeStringField("bp", "e");
    json.writeEndObject();
  }

  private void emit(String type, String name, int track, Map<String, ?> args) throws IOException {
    start(type, name, track, micros);
    json.writeObjectFieldStart("args");
    for (String key : args.keySet().stream().sorted().toList()) {
      json.writeObjectField(key, args.get(key));
    }
    json.writeEndObject();
    json.writeEndObject();
  }

  private void start(String type, String name, int track, long at) throws IOException {
    json.writeStartObject();
    json.writeStringField("ph", type);
    json.writeStringField("name", name);
    json.writeStringField("cat", "gyre");
    json.writeNumberField("ts", at);
    json.writeNumberField("pid", process);
    json.writeNumberField("tid", track);
  }
}
