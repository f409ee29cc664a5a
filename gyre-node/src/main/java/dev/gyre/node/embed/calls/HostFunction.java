package dev.gyre.node.embed.calls;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Code of the host's as a runtime sees it. It takes and gives copies, and throws JsException. */
public interface HostFunction {
  /**
   * Runs the code, and waits for it.
   *
   * @param context that of the {@link Call} whose script asks
   */
  @Nullable Object call(@Nullable Object context, List<@Nullable Object> arguments);
}
