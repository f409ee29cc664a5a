package dev.gyre.node.embed.calls;

import dev.gyre.node.engine.realm.Engine;
import dev.gyre.node.kernel.Host;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What one runtime has of the JVM that starts it, beside its {@link Setup}.
 *
 * @param output takes a descriptor's number and bytes
 * @param dress makes what Java is given of a value that stays in the runtime
 * @param starter where to start its threads from
 * @param engine one in place of the JVM's shared one, such as one that a debugger can attach to
 */
public record Link(
    HostFunction output,
    Function<Ref, Object> dress,
    Executor starter,
    Consumer<Host> tool,
    Optional<Engine> engine) {}
