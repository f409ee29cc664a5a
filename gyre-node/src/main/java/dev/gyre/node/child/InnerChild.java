package dev.gyre.node.child;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.node.budget.Exit;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Line;
import dev.gyre.node.kernel.Subprogram;
import dev.gyre.node.machine.OsProcess;
import dev.gyre.node.machine.child.Command;
import dev.gyre.node.machine.child.Ending;
import dev.gyre.node.machine.disk.Disk;
import dev.gyre.node.machine.disk.Location;
import dev.gyre.node.options.BadOption;
import dev.gyre.node.options.CommandLine;
import dev.gyre.node.process.ProcessBinding;
import dev.gyre.node.process.SignalsBinding;
import dev.gyre.os.Errno;
import dev.gyre.os.FileStatus;
import dev.gyre.os.SystemException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A child that is Gyre, and runs as a further loop in this JVM: on its parent's disk, with its
 * rights, and in virtual time on its clock. The id is made up.
 */
final class InnerChild {
  private static final int BAD_OPTION = 9;

  final int pid;
  final String name;

  private final Host parent;
  private final Command command;
  private final Line signalLine;
  private volatile @Nullable SignalsBinding signals;
  private volatile int killedBy;
  private @Nullable Subprogram loop;

  InnerChild(Host parent, Command command) {
    if (command.uid() != null || command.gid() != null) {
      throw unsupported("have another user or group");
    }
    this.parent = parent;
    this.command = command;
    pid = parent.machine().process().makeUpPid();
    name = "child " + (pid - OsProcess.FIRST_MADE_UP + 1);
    signalLine = new Line("the parent of " + name);
  }

  static RuntimeException unsupported(String what) {
    return ChildBinding.unsupported(
        "In virtual time or an embedded runtime, a child that is Gyre runs in its parent's JVM,"
            + " and cannot "
            + what);
  }

  /**
   * Starts it.
   *
   * @param prepare runs on its thread, before any of its JavaScript
   * @param onEnd runs on the parent's loop
   */
  void start(Stdio stdio, Consumer<Host> prepare, Consumer<Ending> onEnd) throws IOException {
    Path cwd = folder();
    String execPath = parent.program().execPath();
    List<String> words = command.args().stream().skip(1).toList();
    Program program;
    Consumer<Host> setUp = ((Consumer<Host>) this::adopt).andThen(prepare);
    try {
      program = CommandLine.parse(words).toProgram(command.variables(), cwd, execPath, stdio);
    } catch (BadOption bad) {
      program = new Program(new Program.Eval(""), words, command.variables(), cwd, execPath, stdio);
      setUp =
          setUp.andThen(
              child -> {
                new PrintStream(stdio.err(), true, UTF_8)
                    .println(execPath + ": " + bad.getMessage());
                throw new Exit(BAD_OPTION);
              });
    }
    loop = Subprogram.process(parent, name, program, setUp, code -> onEnd.accept(endingOf(code)));
  }

  private Path folder() throws IOException {
    if (command.cwd() == null) {
      return parent.storage().cwd();
    }
    Disk disk = parent.storage().opener().disk();
    Location at = parent.storage().locate(command.cwd());
    if (disk.stat(at, true).type() != FileStatus.DIRECTORY) {
      throw Errno.ENOTDIR.failure();
    }
    return at.absolute().resolve(disk.realpath(at));
  }

  private void adopt(Host child) {
    OsProcess process = child.machine().process();
    process.standApart(pid);
    if (!command.args().isEmpty() && !command.args().get(0).equals(command.file())) {
      child.binding(ProcessBinding.class).callItself(command.args().get(0));
    }
    Line back = new Line(name).leadTo(parent);
    OsProcess.Target toParent =
        number -> {
          if (number != 0) {
            back.send("signal", () -> parent.binding(SignalsBinding.class).receive(number));
          }
        };
    child.onClose(process.acknowledge((int) parent.machine().process().pid(), toParent));
    signals = child.binding(SignalsBinding.class);
    signalLine.leadTo(child);
  }

  void signal(int number) throws SystemException {
    SignalsBinding theirs = signals;
    if (theirs != null && theirs.hears(number)) {
      signalLine.send("signal", () -> theirs.receive(number));
    } else if (SignalsBinding.isFatal(number)) {
      killedBy = killedBy == 0 ? number : killedBy;
      requireNonNull(loop).terminate(OsProcess.KILLED_BY_SIGNAL + number);
    } else if (SignalsBinding.stops(number)) {
      throw Errno.ENOSYS.failure();
    }
  }

  /** Ends it as a signal does, from inside a call of its own. */
  RuntimeException dieOf(int number) {
    killedBy = number;
    return new Exit(OsProcess.KILLED_BY_SIGNAL + number);
  }

  /** Blocks the parent, and returns null if the time is up first. */
  @Nullable Ending await(long nanos) {
    Integer code = requireNonNull(loop).await(nanos);
    return code == null ? null : endingOf(code);
  }

  private Ending endingOf(int code) {
    SignalsBinding theirs = signals;
    int signal = theirs != null && theirs.endedBy() != 0 ? theirs.endedBy() : killedBy;
    boolean wasSignalled = signal != 0 && code == OsProcess.KILLED_BY_SIGNAL + signal;
    return wasSignalled ? new Ending(0, signal) : new Ending(code & 0xFF, 0);
  }
}
