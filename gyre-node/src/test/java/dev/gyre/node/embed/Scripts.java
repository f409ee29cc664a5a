package dev.gyre.node.embed;

import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** The scripts that the embedding tests call. */
final class Scripts {
  static final Path FOLDER = Path.of("src/test/js/embed/fixtures");

  private Scripts() {}

  static RuntimeBuilder builder() {
    return Gyre.builder()
        .modules(FOLDER)
        .output(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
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
