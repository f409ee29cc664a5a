package dev.gyre.trace.output;

import dev.gyre.loop.Queue;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Event;
import dev.gyre.trace.Trace;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes a trace for a terminal: a row for each callback, with its output beneath it. */
public final class Table {
  /** Of a long run of callbacks that print nothing, only the first and last few are listed. */
  private static final int QUIET_HEAD = 40;

  private static final int QUIET_TAIL = 5;
  private static final int[] WIDTHS = {5, 10, 8, 8};
  private static final String INDENT = " ".repeat(39);
  private static final String DIM = "2";
  private static final String BOLD = "1";
  private static final String RED = "31";

  private record Row(Event.PhaseBegan phase, Event.Changed change) {}

  private final Trace trace;
  private final Lines out;
  private final boolean colour;
  private final ArrayDeque<Row> held = new ArrayDeque<>();
  private Event.@Nullable PhaseBegan phase;
  private Event.@Nullable PhaseBegan shownPhase;
  private @Nullable Row silentHook;
  private int quiet;
  private long folded;

  /** Output that has no newline yet, and whether it is standard error's. */
  private final StringBuilder partial = new StringBuilder();

  private boolean partialIsError;

  private Table(Trace trace, Writer out, boolean colour) {
    this.trace = trace;
    this.out = new Lines(out, trace.events().stream().anyMatch(Table::isRunaway));
    this.colour = colour;
  }

  public static void write(Trace trace, Writer out, boolean colour) throws IOException {
    Table table = new Table(trace, out, colour);
    table.out.add(table.paint(DIM, cells("turn", "phase", "ms", "queue") + "callback"));
    for (Event event : trace.events()) {
      table.event(event);
    }
    table.out.end();
  }

  private static boolean isRunaway(Event event) {
    return event instanceof Event.Stopped stopped
        && (stopped.limit().equals("callbacks") || stopped.limit().equals("output"));
  }

  /** Returns why a limit stopped the program and how to raise it, safe for a terminal. */
  public static String explain(Event.Stopped stopped) {
    boolean hasOption = !stopped.limit().equals("interrupt");
    return printable(stopped.message() + ": " + stopped.diagnosis() + ".")
        + (hasOption ? " Raise the limit with --max-" + stopped.limit() + "." : "");
  }

  private void event(Event event) throws IOException {
    if (event instanceof Event.PhaseBegan began) {
      phase = began;
    } else if (event instanceof Event.Changed changed) {
      changed(changed);
    } else if (event instanceof Event.Output output) {
      output(output);
    } else if (event instanceof Event.Failed failed) {
      catchUp();
      showSilentHook();
      String what = failed.rejection() ? "unhandled rejection: " : "uncaught: ";
      out.add(INDENT + paint(RED, "! " + what + printable(failed.message()) + at(failed.place())));
    } else if (event instanceof Event.Stopped stopped) {
      catchUp();
      out.add("");
      out.add(paint(RED, explain(stopped)));
    } else if (event instanceof Event.Exit exit) {
      catchUp();
      String when = " Exit code " + exit.code() + ", at " + Words.millis(exit.time()) + " ms.";
      out.add("");
      out.add(paint(DIM, exit.message() + when));
    }
  }

  private void changed(Event.Changed changed) throws IOException {
    Event.Change change = changed.change();
    if (phase == null || (change != Event.Change.BEGIN && change != Event.Change.CANCEL)) {
      return;
    }
    endOutput();
    Row row = new Row(phase, changed);
    Callback callback = changed.callback();
    silentHook = callback.queue() == Queue.HOOK && callback.function() == null ? row : null;
    if (silentHook != null) {
      return;
    } else if (++quiet <= QUIET_HEAD) {
      row(row);
      return;
    }
    held.add(row);
    if (held.size() > QUIET_TAIL) {
      held.remove();
      folded++;
    }
  }

  /** Writes the rows that were held back, since something is about to be said of the last. */
  private void catchUp() throws IOException {
    endOutput();
    if (folded > 0) {
      String count = String.format(Locale.ROOT, "%,d", folded);
      out.add(INDENT + paint(DIM, "... " + count + " more, with no output"));
      shownPhase = null;
    }
    while (!held.isEmpty()) {
      row(held.remove());
    }
    quiet = 0;
    folded = 0;
  }

  private void row(Row row) throws IOException {
    Callback callback = row.change().callback();
    Event.PhaseBegan in = row.phase();
    boolean newTurn = shownPhase == null || shownPhase.turn() != in.turn();
    String where =
        cells(
            newTurn ? Long.toString(in.turn()) : "",
            in.equals(shownPhase) ? "" : Words.of(in.phase()),
            Words.millis(row.change().time()));
    shownPhase = in;
    String queue = callback.queue() == Queue.HOOK ? "" : Words.of(callback.queue());
    boolean named = callback.function() != null && !callback.name().equals("(anonymous)");
    String what = printable(callback.label() + (named ? " -> " + callback.name() : ""));
    boolean cancelled = row.change().change() == Event.Change.CANCEL;
    out.add(
        where
            + paint(colourOf(callback.queue()), pad(queue, WIDTHS[3]))
            + (cancelled ? paint(DIM, "cancelled: " + what) : what)
            + paint(DIM, at(callback.scheduledAt())));
  }

  private void output(Event.Output output) throws IOException {
    if (partial.isEmpty() || partialIsError != output.stderr()) {
      catchUp();
      showSilentHook();
    }
    partialIsError = output.stderr();
    String text = output.text();
    int start = 0;
    for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      partial.append(text, start, end);
      outputLine();
      start = end + 1;
    }
    partial.append(text, start, text.length());
  }

  private void showSilentHook() throws IOException {
    if (silentHook != null) {
      row(silentHook);
      silentHook = null;
    }
  }

  private void endOutput() throws IOException {
    if (!partial.isEmpty()) {
      outputLine();
    }
  }

  private void outputLine() throws IOException {
    String text = printable(partial.toString());
    partial.setLength(0);
    out.add(
        INDENT
            + paint(DIM, partialIsError ? "! " : "> ")
            + paint(partialIsError ? RED : BOLD, text));
  }

  private String at(Trace.@Nullable Place place) {
    return place == null ? "" : "  (" + printable(Trace.describe(place, trace.sources())) + ")";
  }

  private static String cells(String... texts) {
    StringBuilder cells = new StringBuilder();
    for (int i = 0; i < texts.length; i++) {
      boolean number = i % 2 == 0;
      String before = number ? " ".repeat(Math.max(0, WIDTHS[i] - texts[i].length())) : "";
      cells.append(pad(before + texts[i], WIDTHS[i]));
    }
    return cells.toString();
  }

  private static String pad(String text, int width) {
    return text + " ".repeat(Math.max(1, width + 2 - text.length()));
  }

  private static String colourOf(Queue queue) {
    return switch (queue) {
      case NEXT_TICK -> "35";
      case PROMISE -> "34";
      case TIMERS -> "33";
      case IO -> "36";
      case CHECK -> "32";
      case CLOSE -> RED;
      case MAIN, HOOK -> BOLD;
    };
  }

  private String paint(String style, String text) {
    return colour && !text.isEmpty() ? "\033[" + style + "m" + text + "\033[0m" : text;
  }

  /** Spells out what a terminal would obey: control characters, and those that reorder text. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c) && c != '\t') {
        safe.append(c < 0x10 ? "\\x0" : "\\x").append(Integer.toHexString(c));
      } else if ((c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069)) {
        safe.append("\\u").append(Integer.toHexString(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }
}
