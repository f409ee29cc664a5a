package dev.gyre.node.loader;

import org.jspecify.annotations.Nullable;

/**
 * Who wants a module.
 *
 * @param condition "require" or "import"
 * @param name the asking file, for error messages
 */
record Asker(String condition, @Nullable String name) {}
