package dev.gyre.node.machine.child;

import dev.gyre.net.Connection;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.machine.Machine;
import dev.gyre.node.machine.disk.Descriptor;
import dev.gyre.node.machine.disk.Storage;
import dev.gyre.node.machine.stream.Streams;
import dev.gyre.node.permissions.Denied;
import dev.gyre.node.permissions.Permissions;
import dev.gyre.node.permissions.Right;
import dev.gyre.os.Linux;
import dev.gyre.os.OtherUser;
import dev.gyre.os.Spawn;
import dev.gyre.os.SystemException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Starts a program's child processes, if it has the right to. */
public final class Children {
  /**
   * A child, or why there is none. Its pipes are open either way.
   *
   * @param pipes by the child's descriptors, with null for what is no pipe
   * @param outputs all that it writes to this process by
   * @param channel what moves the bytes of its channel, if it has one
   * @param letGo to be run once it and its pipes have ended, so that virtual time may jump again
   */
  public record Start(
      @Nullable Child child,
      @Nullable String failure,
      List<@Nullable Connection> pipes,
      List<Connection> outputs,
      Passage channel,
      Runnable letGo) {}

  /** Where the standard streams of the program's process are. A worker's own are others. */
  public record Standard(Storage storage, Stdio stdio) {}

  private final Machine machine;
  private final Program program;
  private final Storage storage;
  private final Streams streams;
  private final Standard standard;
  private final Set<Child> alive = ConcurrentHashMap.newKeySet();

  public Children(
      Machine machine, Program program, Storage storage, Streams streams, Standard standard) {
    this.standard = standard;
    this.machine = machine;
    this.program = program;
    this.storage = storage;
    this.streams = streams;
  }

  private void checkRight(Command command) throws Denied {
    machine.permissions().check(Right.PROCESSES, "start " + command.file());
  }

  /**
   * Returns whether a command is Gyre, and has to run in this JVM: so as to share virtual time or
   * the limits of its parent, or for want of a launcher.
   */
  public boolean staysInside(Command command) throws Denied {
    checkRight(command);
    return command.file().equals(program.execPath())
        && !(machine.keepsRealTime()
            && machine.permissions().equals(Permissions.ALL)
            && Relaunch.isLauncher(command.file()));
  }

  public Start start(Command command) throws IOException {
    try (Plumbing plumbing = prepare(command)) {
      Child child = null;
      String failure = null;
      try {
        child = launch(command, plumbing);
      } catch (SystemException refused) {
        failure = refused.errno().name();
      }
      List<@Nullable Connection> pipes =
          new ArrayList<>(Collections.nCopies(command.stdio().size(), null));
      List<Connection> outputs = new ArrayList<>();
      Passage channel = new Passage(storage);
      for (int slot : List.copyOf(plumbing.ours.keySet())) {
        boolean isChannel = command.stdio().get(slot).use() == Command.Use.IPC;
        String label = command.nameOf(slot) + " of " + command.name();
        Connection pipe =
            streams.adopt(plumbing.take(slot), isChannel ? channel : new Passage(null), label);
        Descriptor target = plumbing.relays.get(slot);
        if (target == null) {
          pipes.set(slot, pipe);
        } else {
          relay(pipe, target);
        }
        outputs.add(pipe);
      }
      Runnable letGo = child == null ? () -> {} : keepPace(command);
      return new Start(child, failure, pipes, outputs, channel, letGo);
    }
  }

  private static void relay(Connection pipe, Descriptor target) {
    pipe.setListener(
        new Connection.Listener() {
          @Override
          public void received(byte[] bytes) {
            try {
              target.write(List.of(ByteBuffer.wrap(bytes)), -1);
            } catch (IOException broken) {
              // The child finds its stream as broken as the program's own.
              pipe.close();
            }
          }

          @Override
          public void ended() {
            pipe.close();
          }
        });
    pipe.unref();
    pipe.resume();
  }

  /**
   * Runs a child to its end.
   *
   * @param checkpoint called now and then, and may throw
   */
  public Outcome run(Command command, Command.Limits limits, Runnable checkpoint)
      throws IOException {
    try (Plumbing plumbing = prepare(command)) {
      Exchange exchange = new Exchange(command, plumbing, limits, checkpoint);
      return exchange.complete(launch(command, plumbing));
    }
  }

  /** Returns whether there is a process that the program may put another program in. */
  public boolean canReplace() {
    return machine.process().isOwnOnLinux() && machine.keepsRealTime();
  }

  /** Ends the program, if {@link #canReplace}, and runs another in its process. */
  public void replace(Command command) throws IOException {
    checkRight(command);
    streams.awaitOutput(false);
    Spawn spawn =
        new Spawn(command.file(), command.args(), command.env(), null, List.of(0, 1, 2), false);
    (Relaunch.isLauncher(command.file()) ? Relaunch.of(spawn, command.variables()) : spawn)
        .replace();
  }

  private Plumbing prepare(Command command) throws IOException {
    checkRight(command);
    // A search refuses here, before anything has happened that it could not undo.
    keepPace(command).run();
    Plumbing plumbing = new Plumbing();
    try {
      plumbing.lay(command.stdio(), storage, standard);
    } catch (IOException refused) {
      plumbing.close();
      throw refused;
    }
    plumbing.theirs.forEach(streams::awaitBacklog);
    return plumbing;
  }

  private Runnable keepPace(Command command) {
    return machine.world().keepPace("the program " + command.file());
  }

  private Child launch(Command command, Plumbing plumbing) throws IOException {
    Spawn spawn =
        new Spawn(
            command.file(),
            command.args(),
            command.env(),
            folderOf(command),
            plumbing.theirs,
            command.detached());
    if (Relaunch.isLauncher(command.file())) {
      spawn = Relaunch.of(spawn, command.variables());
    }
    boolean keepsIds = command.uid() == null && command.gid() == null;
    Child child;
    try {
      child =
          new Child(
              keepsIds ? spawn.start() : OtherUser.start(spawn, command.uid(), command.gid()));
    } finally {
      plumbing.closeTheirEnds();
    }
    alive.add(child);
    var unused = child.ending().thenRun(() -> alive.remove(child));
    return child;
  }

  /** Only a program that has the process to itself has moved the process's own directory. */
  private @Nullable String folderOf(Command command) {
    String given = command.cwd();
    if (machine.process().isOwn() || !storage.isReal()) {
      return given;
    }
    return given == null
        ? storage.cwd().toString()
        : given.startsWith("/") ? given : storage.cwd() + "/" + given;
  }

  /** Returns whether this system can start processes. */
  public static boolean areSupported() {
    return Linux.IS_HERE;
  }

  /** Children outlive a command, as they do Node, but not a program that some other code runs. */
  public void close() {
    if (!machine.process().isCommand()) {
      alive.forEach(Child::destroy);
    }
  }
}
