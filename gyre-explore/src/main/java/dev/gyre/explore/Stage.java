package dev.gyre.explore;

import dev.gyre.explore.disk.ScratchDisk;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import java.util.function.Consumer;

/** Where a run takes place: a runtime and a disk that show nothing of any other run. */
interface Stage {
  ScratchDisk disk();

  /** Runs the program, and returns its exit code. */
  int run(ScheduledWorld world, Stdio stdio, Consumer<Host> prepare);
}
