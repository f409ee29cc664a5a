package dev.gyre.node.engine.realm;

import org.jspecify.annotations.Nullable;

/**
 * Where a {@link Script} says that it comes from.
 *
 * @param lineOffset what a stack adds to each line's number
 * @param columnOffset what it adds to the columns of the first line
 * @param importer what serves its {@code import()}, as {@link ImportCalls} says; by default the
 *     realm's
 */
public record Origin(
    String name, int lineOffset, int columnOffset, @Nullable NativeFunction importer) {}
