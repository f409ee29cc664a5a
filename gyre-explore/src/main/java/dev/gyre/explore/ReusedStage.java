package dev.gyre.explore;

import dev.gyre.explore.disk.ScratchDisk;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.loop.steering.Succession;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Reusable;
import dev.gyre.node.kernel.Spec;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;

/** A stage that is used again, with the built-ins that the program needs already loaded. */
final class ReusedStage implements Stage, AutoCloseable {
  private final Surroundings surroundings;
  private final Fittings fittings;
  private final Reusable runtime;

  /** What the runtime is built with, which leads to each run's own. */
  private static final class Fittings {
    final Succession world = new Succession();
    final Inlet in = new Inlet();
    final Outlet out = new Outlet();
    final Outlet err = new Outlet();
    final ScratchDisk disk;
    final Spec spec;

    Fittings(Surroundings surroundings) {
      disk = surroundings.freshDisk(name -> world.current().timestamp(name));
      spec = surroundings.spec(world, disk, new Stdio(in, out, err, descriptor -> false));
    }
  }

  private static final class Inlet extends FilterInputStream {
    Inlet() {
      super(InputStream.nullInputStream());
    }

    void leadTo(InputStream next) {
      in = next;
    }
  }

  private static final class Outlet extends FilterOutputStream {
    Outlet() {
      super(OutputStream.nullOutputStream());
    }

    void leadTo(OutputStream next) {
      out = next;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
    }
  }

  ReusedStage(Surroundings surroundings, List<String> builtins) {
    this.surroundings = surroundings;
    fittings = new Fittings(surroundings);
    runtime = new Reusable(fittings.spec, new Fittings(surroundings).spec, builtins);
  }

  @Override
  public ScratchDisk disk() {
    return fittings.disk;
  }

  @Override
  public int run(ScheduledWorld world, Stdio stdio, Consumer<Host> prepare) {
    Consumer<Host> connect =
        host -> {
          fittings.world.handOverTo(world);
          fittings.in.leadTo(stdio.in());
          fittings.out.leadTo(stdio.out());
          fittings.err.leadTo(stdio.err());
        };
    return surroundings.on(
        disk(), world, () -> runtime.run(connect.andThen(Surroundings::seed).andThen(prepare)));
  }

  boolean isSound() {
    return runtime.isSound();
  }

  @Override
  public void close() {
    runtime.close();
  }
}
