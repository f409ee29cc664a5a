package dev.gyre.node.embed;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function for scripts to call. It runs on the loop's thread, so one that has to wait should
 * return a CompletionStage, which the script gets as a promise. What it throws becomes an Error.
 */
@FunctionalInterface
public interface JavaFunction {
  @Nullable Object call(List<@Nullable Object> arguments) throws Exception;
}
