package dev.gyre.trace;

import dev.gyre.loop.Queue;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.loop.world.World;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.trace.record.Recorder;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A trace that was recorded in the test's JVM, and ways to read it. */
record Traced(Trace trace) {
  static final JsEngine ENGINE = new JsEngine();
  static final Path ROOT = Path.of(System.getProperty("gyre.root"));
  static final String SECRET = "value-of-a-variable";

  static Traced of(String code) {
    return of(code, Limits.DEFAULT);
  }

  static Traced of(String code, Limits limits) {
    return of(code, new Recorder(limits), new VirtualWorld());
  }

  static Traced of(String code, Recorder recorder, World world) {
    return new Traced(recorder.run(ENGINE, world, program(new Program.Eval(code), ROOT)));
  }

  static Traced of(Path file) {
    return of(file, Limits.DEFAULT);
  }

  static Traced of(Path file, Limits limits) {
    Program program = program(new Program.File(file.toString()), file.getParent());
    return new Traced(new Recorder(limits).run(ENGINE, new VirtualWorld(), program));
  }

  private static Program program(Program.Entry entry, Path cwd) {
    return program(entry, cwd, OutputStream.nullOutputStream());
  }

  static Program program(Program.Entry entry, Path cwd, OutputStream out) {
    Stdio stdio = new Stdio(InputStream.nullInputStream(), out, out, descriptor -> false);
    return new Program(entry, List.of(), Map.of("TOKEN", SECRET), cwd, "gyre", stdio);
  }

  <T extends Event> List<T> all(Class<T> type) {
    return trace.events().stream().filter(type::isInstance).map(type::cast).toList();
  }

  String output() {
    return all(Event.Output.class).stream().map(Event.Output::text).collect(Collectors.joining());
  }

  /** Returns the queued callbacks that ran, in order. */
  List<Callback> ran() {
    return all(Event.Changed.class).stream()
        .filter(changed -> changed.change() == Event.Change.BEGIN)
        .map(Event.Changed::callback)
        .filter(callback -> callback.queue() != Queue.MAIN && callback.queue() != Queue.HOOK)
        .toList();
  }

  /** Returns "label @line" for each of {@link #ran}. */
  List<String> labels() {
    return ran().stream().map(each -> each.label() + " @" + each.scheduledAt().line()).toList();
  }

  /** Returns the stack at each write, outermost first, as in "(top level):3 f:1". */
  List<String> stacksAtOutput() {
    List<String> stacks = new ArrayList<>();
    ArrayDeque<String> stack = new ArrayDeque<>();
    for (Event event : trace.events()) {
      if (event instanceof Event.Called called) {
        stack.add(called.name() + ":" + called.place().line());
      } else if (event instanceof Event.Reached reached) {
        stack.add(stack.removeLast().replaceFirst("\\d+$", "" + reached.line()));
      } else if (event instanceof Event.Returned) {
        stack.removeLast();
      } else if (event instanceof Event.Output) {
        stacks.add(String.join(" ", stack));
      }
    }
    return stacks;
  }
}
