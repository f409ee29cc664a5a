package dev.gyre.explore;

import dev.gyre.explore.disk.ScratchDisk;
import dev.gyre.explore.disk.Snapshot;
import dev.gyre.explore.disk.Targets;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.loop.world.Clock;
import dev.gyre.loop.world.World;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import dev.gyre.node.machine.Seeds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;

/** What every run of one program starts from: the same files, input and random numbers. */
final class Surroundings {
  final Program program;
  final SharedInput input;

  private final JsEngine engine;
  private final UnaryOperator<Spec> setUp;
  private final Snapshot files;
  private volatile boolean wrote;

  Surroundings(JsEngine engine, Program program, UnaryOperator<Spec> setUp) {
    this.engine = engine;
    this.program = program;
    this.setUp = setUp;
    files = new Snapshot(program.cwd());
    input = new SharedInput(program.stdio().in(), program.stdio().isTerminal().test(0));
  }

  Stage freshStage(ScheduledWorld world, Variation variation) {
    AtomicLong drift = new AtomicLong();
    ScratchDisk disk =
        freshDisk(
            name -> world.timestamp(name).plusMillis(drift.addAndGet(variation.fileMillis())));
    return new Stage() {
      @Override
      public ScratchDisk disk() {
        return disk;
      }

      @Override
      public int run(ScheduledWorld same, Stdio stdio, Consumer<Host> prepare) {
        return Surroundings.this.run(world, disk, stdio, prepare);
      }
    };
  }

  ScratchDisk freshDisk(LongFunction<Instant> timestamps) {
    return new ScratchDisk(files, timestamps);
  }

  Spec spec(World world, ScratchDisk disk, Stdio stdio) {
    return setUp.apply(new Spec(engine, Machine.virtual(world), program.at(disk.cwd(), stdio)));
  }

  /** Runs the program in a fresh runtime, and returns its exit code. */
  int run(World world, Stdio stdio, Consumer<Host> prepare) {
    return run(world, freshDisk(timestampsOf(world)), stdio, prepare);
  }

  private int run(World world, ScratchDisk disk, Stdio stdio, Consumer<Host> prepare) {
    return on(disk, world, spec(world, disk, stdio).with(Surroundings::seed).with(prepare)::run);
  }

  /** Makes a run that uses this disk in this world. */
  int on(ScratchDisk disk, World world, IntSupplier run) {
    if (world instanceof ScheduledWorld scheduled) {
      scheduled.findTargetsBy(new Targets(disk)::of);
    }
    try {
      return run.getAsInt();
    } finally {
      if (disk.wasChanged()) {
        wrote = true;
      }
    }
  }

  static void seed(Host host) {
    Seeds.seedMath(host.realm());
    host.onEachChild(
        child -> child.entropy().replace(new SplittableRandom(child.place().own(Seeds.CRYPTO))));
  }

  private static LongFunction<Instant> timestampsOf(World world) {
    Clock clock = world.clock();
    return world instanceof ScheduledWorld scheduled
        ? scheduled::timestamp
        : name -> clock.origin().plusNanos(clock.elapsed());
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (wrote) {
      notes.add("the program's writes to files were made in memory, and not kept");
    }
    String aboutInput = input.note();
    if (aboutInput != null) {
      notes.add(aboutInput);
    }
    return notes;
  }
}
