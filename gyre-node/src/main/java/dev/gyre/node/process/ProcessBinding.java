package dev.gyre.node.process;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.budget.Exit;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Thrown;
import dev.gyre.node.host.Program;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.Facts;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a program was started, and how it ends. */
@Binding("process")
@SuppressWarnings("DoNotCallSuggester") // To throw is how a program ends.
public final class ProcessBinding {
  /** The ways in which a program can end itself at once. */
  public enum Departure {
    EXIT,
    ABORT,
    SIGNAL
  }

  /** As a shell reports a process that SIGABRT ended. */
  private static final int ABORTED = 134;

  @Js
  final @Ts("[kind: 'file' | 'eval' | 'stdin' | 'hosted', text: string]") List<String> entry;

  @Js final List<String> args;
  @Js final String execPath;
  @Js final String osName = Facts.OS_NAME;
  @Js final String osArch = Facts.OS_ARCH;

  private final Host host;
  private Consumer<Departure> onDeparture = how -> {};
  private @Nullable Departure departure;

  ProcessBinding(Host host) {
    this.host = host;
    entry = describe(host.program().entry());
    args = host.program().arguments();
    execPath = host.program().execPath();
  }

  @Js
  Map<String, String> env() {
    return host.program().env();
  }

  @Js
  long pid() {
    return host.machine().process().pid();
  }

  @Js
  String cwd() {
    return host.storage().cwd().toString();
  }

  @Js
  static @Nullable Site siteOfError(Object value) {
    return Site.ofError(value);
  }

  /** Tells the host of the error that ends the program. */
  @Js
  void fatal(Object error) {
    host.reportFatal(new Thrown(error, Site.ofError(error)));
  }

  @Js
  @Ts("never")
  Object exit(int code) {
    throw depart(Departure.EXIT, code);
  }

  @Js
  @Ts("never")
  Object abort() {
    throw depart(Departure.ABORT, ABORTED);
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
}
