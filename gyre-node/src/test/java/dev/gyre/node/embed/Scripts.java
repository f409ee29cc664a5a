package dev.gyre.node.embed;

import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** The scripts that the embedding tests call. */
final class Scripts {
  static final Path FOLDER = Path.of("src/test/js/embed/fixtures");

  /** {@code -Dembed=isolated} runs every test in child JVMs, and IsolatedModeTest runs some. */
  static volatile boolean isIsolated = "isolated".equals(System.getProperty("embed"));

  private Scripts() {}

  static RuntimeBuilder builder() {
    RuntimeBuilder builder = bare().modules(FOLDER);
    return builder.output(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
  }

  static RuntimeBuilder bare() {
    return isIsolated ? isolated(Gyre.builder()) : Gyre.builder();
  }

  /** A child that lives for seconds starts sooner without the optimising compilers. */
  static RuntimeBuilder isolated(RuntimeBuilder builder) {
    return builder.isolated(
        Path.of(System.getProperty("java.home")),
        "-XX:TieredStopAtLevel=1",
        "-Dtruffle.UseFallbackRuntime=true");
  }

  /** Runs the body of an async function that has {@code require} and {@code args}. */
  static CompletableFuture<Object> evaluate(JsRuntime runtime, String body, Object... args) {
    Object[] all = new Object[args.length + 1];
    all[0] = body;
    System.arraycopy(args, 0, all, 1, args.length);
    return runtime.module("./calls.js").call("evaluate", Object.class, all);
  }

  static Throwable failureOf(CompletableFuture<?> future) {
    Throwable wrapped = catchThrowable(future::join);
    if (wrapped == null) {
      throw new AssertionError("Expected a failure, but got " + future.join());
    }
    return wrapped.getCause();
  }
}
