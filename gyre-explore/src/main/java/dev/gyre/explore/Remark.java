package dev.gyre.explore;

import dev.gyre.node.engine.realm.Site;
import org.jspecify.annotations.Nullable;

/**
 * Words for the user, and the place in the program that they are about.
 *
 * @param site its file is named from the working directory
 */
public record Remark(String text, @Nullable Site site) {}
