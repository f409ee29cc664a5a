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

  ScratchDisk freshDisk(World world, Variation variation) {
    LongFunction<Instant> usual = timestampsOf(world);
    AtomicLong drift = new AtomicLong();
    return new ScratchDisk(
        files, name -> usual.apply(name).plusMillis(drift.addAndGet(variation.fileMillis())));
  }

  /** Runs the program on a {@link #freshDisk}, and returns its exit code. */
  int run(World world, ScratchDisk disk, Stdio stdio, Consumer<Host> prepare) {
    if (world instanceof ScheduledWorld scheduled) {
      scheduled.findTargetsBy(new Targets(disk)::of);
    }
    Program fresh = program.at(disk.cwd(), stdio);
    try {
      Spec spec = new Spec(engine, Machine.virtual(world), fresh);
      return setUp.apply(spec).with(Surroundings::seed).with(prepare).run();
    } finally {
      if (disk.wasChanged()) {
        wrote = true;
      }
    }
  }

  private static void seed(Host host) {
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
