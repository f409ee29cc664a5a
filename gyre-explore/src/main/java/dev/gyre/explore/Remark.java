package dev.gyre.explore;

import dev.gyre.node.engine.realm.Site;
import org.jspecify.annotations.Nullable;

/**
 * Words for the user, and the place in the program that they are about. Files are named from the
 * working directory.
 *
 * @param rival for a delay, the other line of the race: what the delay lets go first
 */
public record Remark(String text, @Nullable Site site, @Nullable Site rival) {
  public Remark(String text, @Nullable Site site) {
    this(text, site, null);
  }
}
