package dev.gyre.trace.output;

import dev.gyre.loop.Queue;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Event;
import dev.gyre.trace.Trace;
import dev.gyre.trace.summary.Words;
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

  private final Screen screen;
  private boolean isOnStderr;

  /** A listener that the running callback's row does not name. It gets a row if it prints. */
  private Event.@Nullable Called silentListener;

  private boolean hasCalled;

  private Table(Trace trace, Writer out, boolean colour) {
    this.trace = trace;
    this.out = new Lines(out, trace.events().stream().anyMatch(Table::isRunaway));
    this.colour = colour;
    screen = new Screen(colour);
  }

  public static void write(Trace trace, Writer out, boolean colour) throws IOException {
    Table table = new Table(trace, out, colour);
    if (trace.dropped() > 0) {
      table.out.add(
          table.paint(
              DIM, "... " + Words.count(trace.dropped(), "earlier callback") + " left out"));
    }
    table.out.add(table.paint(DIM, cells("turn", "phase", "ms", "queue") + "callback"));
    for (Event event : trace.events()) {
      table.event(event);
    }
    table.out.end();
    for (Trace.Loop loop : trace.loops()) {
      out.append('\n').append(table.paint(BOLD, printable(loop.name()))).append('\n');
      write(loop.trace(), out, colour);
    }
  }

  /** Returns how a run ended, safe for a terminal. */
  static String ending(Trace trace) {
    Event.Exit exit = trace.exit();
    Trace.Place place = exit.place();
    String when = Words.millis(exit.time()) + " ms";
    String where = place == null ? "" : ", on " + Trace.describe(place, trace.sources());
    String code =
        exit.reason() == Event.Ending.RUNNING
            ? " It is at "
            : " Exit code " + exit.code() + ", at ";
    return printable(exit.message() + code + when + where + ".");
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
      what = failed.handled() ? "uncaughtException listener takes: " : what;
      String message = printable(failed.message().replaceAll("\\s*\n\\s*", " "));
      out.add(INDENT + paint(RED, "! " + what + message + at(failed.place())));
      hasCalled = true;
    } else if (event instanceof Event.Called called) {
      silentListener = hasCalled && called.listener() != null ? called : silentListener;
      hasCalled = true;
    } else if (event instanceof Event.Delayed delayed) {
      catchUp();
      out.add(INDENT + paint(colourOf(Queue.TIMERS), "~ delay: " + printable(delayed.text())));
    } else if (event instanceof Event.Stopped stopped) {
      catchUp();
      out.add("");
      out.add(paint(RED, explain(stopped)));
    } else if (event instanceof Event.Exit) {
      catchUp();
      out.add("");
      out.add(paint(DIM, ending(trace)));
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
    if (change == Event.Change.BEGIN) {
      hasCalled = callback.queue() == Queue.MAIN;
      silentListener = null;
    }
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
    String name = callback.function() == null ? "" : callback.name();
    String what = printable(callback.label() + whose(name, callback.event()));
    boolean cancelled = row.change().change() == Event.Change.CANCEL;
    out.add(
        where
            + paint(colourOf(callback.queue()), pad(queue, WIDTHS[3]))
            + (cancelled ? paint(DIM, "cancelled: " + what) : what)
            + paint(DIM, at(callback.scheduledAt())));
  }

  private static String whose(String name, String event) {
    String listener = event.isEmpty() ? "" : "'" + event + "' listener";
    String words = (listener + " " + (name.equals("(anonymous)") ? "" : name)).strip();
    return words.isEmpty() ? "" : " -> " + words;
  }

  private void output(Event.Output output) throws IOException {
    if (!screen.hasNews() || isOnStderr != output.stderr() || silentListener != null) {
      catchUp();
      showSilentHook();
    }
    Event.Called called = silentListener;
    silentListener = null;
    if (called != null && called.listener() != null) {
      String whose = whose(called.name(), called.listener().event());
      String what = whose.isEmpty() ? "-> a callback" : whose.strip();
      out.add(INDENT + printable(what) + paint(DIM, at(called.listener().place())));
    }
    isOnStderr = output.stderr();
    screen.write(output.text(), this::endOutput);
  }

  private void showSilentHook() throws IOException {
    if (silentHook != null) {
      row(silentHook);
      silentHook = null;
    }
  }

  /** A line that several callbacks write to is shown under each, as it then reads. */
  private void endOutput() throws IOException {
    if (screen.hasNews()) {
      String usual = isOnStderr ? RED : BOLD;
      out.add(
          INDENT
              + paint(DIM, isOnStderr ? "! " : "> ")
              + screen.show((style, text) -> paint(style.isEmpty() ? usual : style, text)));
    }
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
