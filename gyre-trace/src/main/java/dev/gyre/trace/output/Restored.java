package dev.gyre.trace.output;

import dev.gyre.loop.Phase;
import dev.gyre.loop.Queue;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Event;
import dev.gyre.trace.Event.Change;
import dev.gyre.trace.Summary;
import dev.gyre.trace.Trace;
import dev.gyre.trace.Trace.Place;
import dev.gyre.trace.summary.Cost;
import dev.gyre.trace.summary.Ranking;
import dev.gyre.trace.summary.Stored;
import dev.gyre.trace.summary.Tally;
import dev.gyre.trace.summary.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads from the lines of one loop what its summary needs. If the header has no summary, as those
 * of the first release do not, one is made of what the lines can tell.
 */
final class Restored {
  private final Fields header;
  private final List<Trace.Source> sources;
  private final List<Event> endings = new ArrayList<>();
  private final @Nullable Tally tally;
  private final Map<Long, Callback> known = new HashMap<>();
  private final Map<Long, Callback> backlog = new LinkedHashMap<>();
  private final Map<List<?>, Callback.Function> functions = new HashMap<>();
  private @Nullable Fields lastTurn;

  Restored(Fields header) {
    this.header = header;
    sources =
        header.objects("sources").stream()
            .map(source -> new Trace.Source(source.text("name"), source.text("text")))
            .toList();
    tally = header.has("summary") ? null : new Tally();
  }

  String name() {
    return header.text("name");
  }

  boolean hasEnded() {
    return !endings.isEmpty() && endings.get(endings.size() - 1) instanceof Event.Exit;
  }

  void add(String type, Fields line) {
    long time = Math.round(line.number("time") * 1e6);
    if (type.equals("limit")) {
      endings.add(
          new Event.Stopped(
              line.text("limit"), line.text("message"), line.text("diagnosis"), place(line), time));
    } else if (type.equals("exit")) {
      Event.Ending reason = named(Event.Ending.values(), Words::lowerCase, line.text("reason"));
      int code = (int) line.number("code");
      int left = (int) line.number("left");
      endings.add(
          new Event.Exit(code, reason, null, left, line.text("message"), time, place(line)));
    } else if (tally != null) {
      tally(type, line, time, tally);
    }
  }

  private void tally(String type, Fields line, long time, Tally sums) {
    long id = (long) line.number("id");
    if (line.has("kind")) {
      backlog.put(id, known.computeIfAbsent(id, first -> callback(line)));
    }
    Change change =
        switch (type) {
          case "wait" -> Change.WAIT;
          case "enqueue" -> Change.ENQUEUE;
          case "begin", "hook" -> Change.BEGIN;
          case "end", "hookEnd" -> Change.END;
          case "cancel" -> Change.CANCEL;
          default -> null;
        };
    Callback callback = known.get(id);
    if (change != null && callback != null) {
      if (change == Change.BEGIN || change == Change.CANCEL) {
        backlog.remove(id);
      }
      sums.add(new Event.Changed(change, callback, time));
    } else if (type.equals("phase")) {
      Phase phase = named(Phase.values(), Words::of, line.text("phase"));
      lastTurn = phase == Phase.PENDING ? line : lastTurn;
      sums.add(new Event.PhaseBegan(phase, (long) line.number("turn"), time, null));
    }
  }

  private Callback callback(Fields line) {
    Queue queue =
        line.has("queue") ? named(Queue.values(), Words::of, line.text("queue")) : Queue.HOOK;
    String name = line.text("name");
    List<?> code = line.list("code");
    Callback.Function function =
        code.isEmpty() ? null : functions.computeIfAbsent(code, first -> function(name, code));
    return new Stored(
        (int) line.number("id"),
        queue,
        line.text("kind"),
        name,
        line.text("label"),
        function,
        place(line),
        null,
        (long) line.number("delay"),
        "",
        false,
        false,
        Cost.UNKNOWN);
  }

  private Callback.@Nullable Function function(String name, List<?> code) {
    if (code.size() != 3
        || !(code.get(0) instanceof Integer source
            && code.get(1) instanceof Integer start
            && code.get(2) instanceof Integer end)
        || source < 0
        || source >= sources.size()) {
      return null;
    }
    long breaks =
        sources.get(source).text().chars().limit(Math.max(0, start)).filter(c -> c == '\n').count();
    return new Callback.Function(name, new Place(source, (int) breaks + 1), start, end);
  }

  private @Nullable Place place(Fields line) {
    int source = (int) line.number("source");
    return line.has("source") && source >= 0 && source < sources.size()
        ? new Place(source, (int) line.number("line"))
        : null;
  }

  /** A word of a later release's counts as the first. */
  private static <T> T named(T[] constants, Function<T, String> wordOf, String word) {
    return Stream.of(constants)
        .filter(each -> wordOf.apply(each).equals(word))
        .findFirst()
        .orElse(constants[0]);
  }

  /** Returns a trace with the summary, and of the events only those that end the run. */
  Trace trace() {
    boolean isVirtual = header.text("clock").equals("virtual");
    Event.Exit exit = (Event.Exit) endings.get(endings.size() - 1);
    Summary summary;
    if (tally == null) {
      summary = new Summary(header.objects("summary").stream().map(this::section).toList());
    } else {
      tally.add(exit);
      summary = tally.summarize(exit, isVirtual, sources, alive(exit), null);
    }
    long dropped = (long) header.number("dropped");
    return new Trace(
        header.text("entry"), isVirtual, sources, endings, summary, List.of(), dropped);
  }

  /** The lines do not say what is unref'd, but each turn names one thing that is not. */
  private Ranking alive(Event.Exit exit) {
    Ranking alive = new Ranking();
    if (exit.reason() == Event.Ending.IDLE) {
      return alive;
    } else if (lastTurn != null && lastTurn.has("handle")) {
      alive.add(lastTurn.text("handle"), "", null, 1, null);
    }
    Callback keeper =
        lastTurn != null && lastTurn.has("alive")
            ? known.get((long) lastTurn.number("alive"))
            : null;
    for (Callback callback : backlog.values()) {
      boolean isSure = callback.queue() != Queue.TIMERS || lastTurn == null;
      if (isSure
          || (keeper != null && Objects.equals(keeper.scheduledAt(), callback.scheduledAt()))) {
        alive.add(callback, 1, callback.id());
      }
    }
    return alive;
  }

  private Summary.Section section(Fields section) {
    List<Summary.Row> rows =
        section.objects("rows").stream()
            .map(
                row ->
                    new Summary.Row(
                        row.text("figure"),
                        row.number("value"),
                        row.text("text"),
                        row.has("id") ? Integer.valueOf((int) row.number("id")) : null,
                        place(row)))
            .toList();
    return new Summary.Section(
        section.text("key"), section.text("title"), section.text("note"), rows);
  }
}
