package dev.gyre.node.embed;

import dev.gyre.node.embed.modules.ModuleSource;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.permissions.NetworkGrants;
import dev.gyre.node.permissions.Right;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a {@link RuntimeBuilder} held when it started a runtime or a pool. */
record Settings(
    ModuleSource modules,
    List<Path> readable,
    List<Path> writable,
    NetworkGrants network,
    Set<Right> rights,
    Map<String, String> env,
    Map<String, @Nullable Object> globals,
    Map<String, Object> javaModules,
    Supplier<Stdio> stdio,
    Executor starter,
    Duration deadline,
    Duration blockedAfter,
    Consumer<BlockedLoop> onBlocked,
    boolean virtualTime,
    Consumer<Host> instrument) {}
