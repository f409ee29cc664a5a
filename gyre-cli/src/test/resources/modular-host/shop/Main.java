package shop;

import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.node.embed.Gyre;
import dev.gyre.node.embed.JsRuntime;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.trace.Limits;
import dev.gyre.trace.record.Recorder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

public class Main {
  public static void main(String[] args) {
    try (JsRuntime js = Gyre.builder().start()) {
      System.out.println(js.module("node:path").call("join", String.class, "a", "b").join());
    }
    Program.Entry entry = new Program.Eval("require('fs').statSync('.'); process.exitCode = 3");
    Stdio stdio = new Stdio(System.in, System.out, System.err, fd -> false);
    Path cwd = Path.of("").toAbsolutePath();
    Program program = new Program(entry, List.of(), Map.of(), cwd, "gyre", stdio);
    try (JsEngine engine = new JsEngine()) {
      Recorder recorder = new Recorder(Limits.DEFAULT);
      System.out.println(recorder.run(engine, new VirtualWorld(), program).exit().code());
    }
  }
}
