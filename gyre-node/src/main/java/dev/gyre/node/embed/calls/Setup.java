package dev.gyre.node.embed.calls;

import dev.gyre.node.embed.modules.ModuleSource;
import dev.gyre.node.permissions.NetworkGrants;
import dev.gyre.node.permissions.Right;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a runtime starts from. It is data and copies alone, so a child JVM can be sent it.
 *
 * @param onBlocked takes the file, the line and its text
 * @param isPooled whether another runtime takes its place when it retires
 */
public record Setup(
    ModuleSource modules,
    List<Path> readable,
    List<Path> writable,
    NetworkGrants network,
    Set<Right> rights,
    Map<String, String> env,
    Map<String, @Nullable Object> globals,
    Map<String, @Nullable Object> javaModules,
    Duration deadline,
    Duration blockedAfter,
    HostFunction onBlocked,
    boolean virtualTime,
    Limits limits,
    boolean isPooled) {}
