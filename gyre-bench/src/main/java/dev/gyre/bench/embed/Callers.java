package dev.gyre.bench.embed;

import dev.gyre.node.embed.Gyre;
import dev.gyre.node.embed.RuntimeBuilder;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The threads of a service. */
final class Callers {
  private Callers() {}

  /** The mode is "in-process" or "isolated". */
  static RuntimeBuilder builder(String mode, Path programs) {
    RuntimeBuilder builder = Gyre.builder().modules(programs);
    return mode.equals("isolated") ? builder.isolated() : builder;
  }

  /** Returns when the work has ended on each of so many threads, and throws if it threw. */
  static void run(int threads, Runnable work) {
    Stream.generate(() -> CompletableFuture.runAsync(work, body -> new Thread(body).start()))
        .limit(threads)
        .toList()
        .forEach(CompletableFuture::join);
  }
}
