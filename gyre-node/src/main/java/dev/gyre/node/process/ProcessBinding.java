package dev.gyre.node.process;

import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Thrown;
import dev.gyre.node.host.Program;
import dev.gyre.node.kernel.Exit;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a program was started, and how it ends. */
public final class ProcessBinding implements OldBinding {
  /** The ways in which a program can end itself at once. */
  public enum Departure {
    EXIT,
    ABORT,
    SIGNAL
  }

  /** As a shell reports a process that SIGABRT ended. */
  private static final int ABORTED = 134;

  private final Host host;
  private Consumer<Departure> onDeparture = how -> {};
  private @Nullable Departure departure;

  public ProcessBinding(Host host) {
    this.host = host;
  }

  @Override
  public void export(Exports exports) {
    Program program = host.program();
    exports.value("entry", describe(program.entry()));
    exports.value("args", program.arguments());
    exports.value("execPath", program.execPath());
    exports.value("osName", System.getProperty("os.name"));
    exports.value("osArch", System.getProperty("os.arch"));
    exports.function("env", args -> program.env());
    exports.function("pid", args -> host.pid());
    exports.function("cwd", args -> host.resolve("").toString());
    exports.function("siteOfError", args -> toJs(Site.ofError(args.value(0))));
    exports.action(
        "fatal", args -> host.reportFatal(new Thrown(args.value(0), Site.ofError(args.value(0)))));
    exports.action(
        "exit",
        args -> {
          throw depart(Departure.EXIT, args.int32(0));
        });
    exports.action(
        "abort",
        args -> {
          throw depart(Departure.ABORT, ABORTED);
        });
  }

  Exit depart(Departure how, int code) {
    departure = how;
    onDeparture.accept(how);
    return new Exit(code);
  }

  /** Has {@code listener} hear that the program ends itself, while that call is on the stack. */
  public void onDeparture(Consumer<Departure> listener) {
    onDeparture = listener;
  }

  /** Returns how the program ended itself, or null if it has not. */
  public @Nullable Departure departure() {
    return departure;
  }

  private static List<String> describe(Program.Entry entry) {
    if (entry instanceof Program.File file) {
      return List.of("file", file.path());
    } else if (entry instanceof Program.Eval eval) {
      return List.of("eval", eval.code());
    } else if (entry instanceof Program.Hosted) {
      return List.of("hosted", "");
    }
    return List.of("stdin", ((Program.Stdin) entry).code());
  }

  /** Returns a site in the form that {@code process/uncaught.js} reads. */
  public static @Nullable Map<String, Object> toJs(@Nullable Site site) {
    return site == null
        ? null
        : Map.of(
            "file", site.file(), "line", site.line(), "column", site.column(), "text", site.text());
  }
}
