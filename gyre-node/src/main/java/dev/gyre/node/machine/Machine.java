package dev.gyre.node.machine;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.World;
import dev.gyre.net.Loopback;
import dev.gyre.node.host.Program;
import dev.gyre.node.machine.disk.Storage;
import dev.gyre.node.machine.stream.Streams;
import dev.gyre.node.permissions.Permissions;
import java.security.SecureRandom;
import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;

/**
 * What a program has of a computer. Each part is held to the permissions, so a binding that has
 * nothing else needs no check of its own.
 */
public final class Machine {
  private final World world;
  private final OsProcess process;
  private final OptionalLong seed;
  private final Permissions permissions;

  private Machine(World world, OsProcess process, OptionalLong seed, Permissions permissions) {
    this.world = world;
    this.process = process;
    this.seed = seed;
    this.permissions = permissions;
  }

  /** Returns this computer, for a program that shares the JVM with other code. */
  public static Machine real(World world) {
    return new Machine(world, OsProcess.shared(0), OptionalLong.empty(), Permissions.ALL);
  }

  /**
   * Returns this computer, for a program whose signals, working directory and standard streams are
   * the process's own.
   *
   * @param descriptors those that were open when the process began
   */
  public static Machine whole(World world, List<Integer> descriptors) {
    return new Machine(world, OsProcess.own(descriptors), OptionalLong.empty(), Permissions.ALL);
  }

  /**
   * Returns a computer that is the same in every run. Only for a run that leaves nothing behind.
   */
  public static Machine virtual(World world) {
    return new Machine(
        world, OsProcess.shared(Seeds.PID), OptionalLong.of(Seeds.CRYPTO), Permissions.ALL);
  }

  /** Returns this one under limits, which nothing that is derived from it can lift. */
  public Machine restrictedTo(Permissions limits) {
    if (!permissions.equals(Permissions.ALL)) {
      throw new IllegalStateException("This machine is already restricted.");
    }
    return new Machine(world, process, seed, limits);
  }

  /** Returns the same computer for a runtime that this one's starts, on a loop of its own. */
  public Machine forChild(World childsWorld) {
    return new Machine(childsWorld, process.forChild(), seed, permissions);
  }

  /** Returns the time, the pool, and what the loop waits on. */
  public World world() {
    return world;
  }

  public boolean keepsRealTime() {
    return world instanceof RealWorld;
  }

  public Permissions permissions() {
    return permissions;
  }

  public OsProcess process() {
    return process;
  }

  public Facts facts() {
    return new Facts(permissions);
  }

  /** Opens the file system that holds the program's working directory. */
  public Storage openStorage(Program program) {
    return new Storage(
        program, permissions, process.isOwn(), process.descriptors(), keepsRealTime());
  }

  public Streams openStreams(EventLoop loop, Storage storage, Program program) {
    return new Streams(loop, storage, program.stdio(), process.isOwnOnLinux(), keepsRealTime());
  }

  /** A loop can have one. In virtual time it has the ports of {@code loopback}. */
  public Sockets openSockets(EventLoop loop, Storage storage, Loopback loopback) {
    return new Sockets(this, loop, storage, loopback);
  }

  public Entropy openEntropy() {
    return new Entropy(
        seed.isPresent() ? new SplittableRandom(seed.getAsLong()) : new SecureRandom());
  }
}
