package dev.gyre.node.child;

import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.child.Command;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.IntFunction;

/** Chooses the standard streams of an {@link InnerChild}. */
final class InnerStdio {
  private InnerStdio() {}

  /** The last two arguments make the streams that are pipes. */
  static Stdio of(
      Host parent,
      String name,
      List<Command.Slot> slots,
      IntFunction<InputStream> pipeIn,
      IntFunction<OutputStream> pipeOut) {
    for (int at = 0; at < slots.size(); at++) {
      Command.Slot slot = slots.get(at);
      boolean isStandard = at == 0 ? slot.fd() == 0 : at < 3 && (slot.fd() == 1 || slot.fd() == 2);
      if (slot.use() == Command.Use.SHARE && !isStandard) {
        throw InnerChild.unsupported("share a descriptor other than a standard stream");
      }
    }
    Stdio own = parent.program().stdio();
    InputStream in =
        switch (slots.get(0).use()) {
          case PIPE -> pipeIn.apply(0);
          case SHARE -> own.in();
          case IGNORE, IPC -> InputStream.nullInputStream();
        };
    IntFunction<OutputStream> out =
        at ->
            switch (slots.get(at).use()) {
              case PIPE -> pipeOut.apply(at);
              case SHARE -> shared(slots.get(at).fd() == 1 ? own.out() : own.err(), parent, name);
              case IGNORE, IPC -> OutputStream.nullOutputStream();
            };
    return new Stdio(
        in,
        out.apply(1),
        out.apply(2),
        at -> at < 3 && slots.get(at).fd() >= 0 && own.isTerminal().test(slots.get(at).fd()));
  }

  private static OutputStream shared(OutputStream stream, Host parent, String name) {
    return new FilterOutputStream(stream) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        parent.doubt(name + " writes to its parent's output, and could at any statement of that");
        out.write(bytes, offset, length);
      }
    };
  }
}
