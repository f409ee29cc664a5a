package dev.gyre.node.loader;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who wants a module.
 *
 * @param conditions those that hold in a package's exports, besides "default"
 * @param name the asking file, for error messages
 */
record Asker(List<String> conditions, @Nullable String name) {}
