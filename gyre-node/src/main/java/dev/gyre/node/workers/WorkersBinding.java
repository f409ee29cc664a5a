package dev.gyre.node.workers;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.node.budget.Heap;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Subprogram;
import dev.gyre.node.options.BadOption;
import dev.gyre.node.options.CommandLine;
import dev.gyre.node.options.Flag;
import dev.gyre.node.permissions.Right;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts and stops workers. */
@Binding("workers")
final class WorkersBinding {
  /** These are about the whole process, or about what it runs. */
  private static final List<String> NOT_FOR_A_WORKER =
      List.of("title", "expose-gc", "max-old-space-size", "stack-trace-limit", "zero-fill-buffers");

  private static final List<String> ENTRIES = List.of("eval", "print", "check", "test");

  /**
   * @param heapBytes 0 for no limit
   * @param stack how many times the usual size
   */
  record Setting(
      List<String> argv,
      List<String> execArgv,
      Map<String, String> env,
      long heapBytes,
      double stack,
      boolean closesFiles) {}

  /** A worker, as its parent holds it. */
  static final class Running {
    final Handle handle;
    @Nullable Subprogram program;
    volatile @Nullable EventLoop loop;

    Running(Handle handle) {
      this.handle = handle;
    }
  }

  private final Host host;

  WorkersBinding(Host host) {
    this.host = host;
  }

  /** Returns the id for a new worker. */
  @Js
  int admit() throws IOException {
    host.machine().permissions().check(Right.WORKERS, "start a worker");
    return host.place().threads().nextNumber();
  }

  /** Returns what a worker cannot take of these flags, or null. */
  @Js
  static @Nullable String findFault(List<String> execArgv, String nodeOptions) {
    try {
      return CommandLine.parse(execArgv).under(nodeOptions).flags().stream()
          .filter(flag -> NOT_FOR_A_WORKER.contains(flag.name()))
          .map(Flag::words)
          .map(words -> String.join(" ", words))
          .findFirst()
          .orElse(null);
    } catch (BadOption unknown) {
      return unknown.getMessage();
    }
  }

  /** The callback gets the exit code, and whether memory ran out. */
  @Js
  Running start(Birth birth, Setting setting, Callback onExit) {
    Outlet out = new Outlet("stdout", birth.control());
    Outlet err = new Outlet("stderr", birth.control());
    Program program =
        new Program(
            birth.kind().equals("file")
                ? new Program.File(birth.text())
                : new Program.Eval(birth.text()),
            setting.argv(),
            setting.env(),
            host.storage().cwd(),
            host.program().execPath(),
            new Stdio(InputStream.nullInputStream(), out, err, descriptor -> false),
            CommandLine.parse(setting.execArgv()).wordsWithout(ENTRIES));
    Directory directory = host.place().threads().part(Directory.class, Directory::new);
    directory.ends.put(birth.threadId(), birth.control());
    Running running = new Running(host.loop().openHandle("Worker"));
    running.program =
        Subprogram.thread(
            host,
            "worker " + birth.threadId(),
            program,
            setting.stack(),
            inside -> {
              out.from = inside;
              err.from = inside;
              running.loop = inside.loop();
              inside.binding(ThreadBinding.class).begin(birth);
              if (setting.closesFiles()) {
                inside.ownFiles().startKeeping();
              }
              if (setting.heapBytes() > 0) {
                Heap.limitShare(inside.supervisor(), inside.realm().agent(), setting.heapBytes());
              }
            },
            code -> {
              directory.ends.remove(birth.threadId());
              // It may have ended before it opened these.
              birth.data().discardIfUnopened(host);
              birth.control().close(host, false);
              birth.port().close(host, false);
              running.handle.close();
              running.loop = null;
              onExit.call(code, running.program != null && running.program.ranOutOfMemory());
            });
    return running;
  }

  @Js
  static void terminate(Running running) {
    if (running.program != null) {
      running.program.terminate(1);
    }
  }

  @Js
  static void setRef(Running running, boolean hasRef) {
    var unused = hasRef ? running.handle.ref() : running.handle.unref();
  }

  /** Returns the milliseconds for which its loop has been idle, and active. */
  @Js
  static List<Double> load(Running running) {
    EventLoop loop = running.loop;
    return loop == null
        ? List.of(0.0, 0.0)
        : List.of(loop.load().idle().toNanos() / 1e6, loop.load().active().toNanos() / 1e6);
  }

  /** Returns the microseconds that its thread has spent in user code, and in the system. */
  @Js
  static List<Long> cpu(Running running) {
    return running.program == null ? List.of(0L, 0L) : running.program.cpuMicros();
  }

  /** Returns null unless the bytes are whole characters of UTF-8. */
  @Js
  static @Nullable String asText(ByteBuffer bytes) {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException binary) {
      return null;
    }
  }
}
