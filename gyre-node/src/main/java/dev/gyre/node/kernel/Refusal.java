package dev.gyre.node.kernel;

import static java.util.Objects.requireNonNull;

import dev.gyre.os.JdkFailures;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** For a function whose JavaScript makes its own error, from the code of a failure. */
public interface Refusal {
  void attempt() throws IOException;

  /** Returns the name of the errno, or null if nothing failed. */
  static @Nullable String of(Refusal call) {
    try {
      call.attempt();
      return null;
    } catch (IOException failure) {
      return requireNonNull(JdkFailures.errnoOf(failure)).name();
    }
  }
}
