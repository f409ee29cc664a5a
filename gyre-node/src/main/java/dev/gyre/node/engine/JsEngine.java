package dev.gyre.node.engine;

import com.oracle.truffle.api.Truffle;
import java.io.OutputStream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;

/** GraalJS. The realms of one engine share parsed and compiled code. Any thread may use it. */
public final class JsEngine implements AutoCloseable {
  private final Engine engine =
      Engine.newBuilder("js")
          .allowExperimentalOptions(true)
          .logHandler(OutputStream.nullOutputStream())
          .option("engine.WarnInterpreterOnly", "false")
          .option("js.ecmascript-version", "staging")
          .option("js.v8-compat", "true")
          .option("js.shebang", "true")
          .option("js.lazy-translation", "true")
          .option("js.unhandled-rejections", "none")
          .option("js.console", "false")
          .option("js.print", "false")
          .option("js.load", "false")
          .option("js.graal-builtin", "false")
          .option("js.polyglot-builtin", "false")
          .option("js.java-package-globals", "false")
          .option("js.global-arguments", "false")
          .build();

  final SharedCode shared = new SharedCode();

  /** Returns whether JavaScript is compiled to machine code on this JVM, or only interpreted. */
  public static boolean hasJit() {
    return !Truffle.getRuntime().getName().equals("Interpreted");
  }

  Context newContext() {
    return Context.newBuilder("js").engine(engine).build();
  }

  @Override
  public void close() {
    engine.close();
  }
}
