package dev.gyre.loop.steering;

import dev.gyre.loop.world.Footprint;
import dev.gyre.loop.world.Footprint.Access;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** A footprint, and where its path leads if that is known. */
record Touch(Footprint footprint, @Nullable Target target) {
  boolean conflictsWith(Touch other) {
    return conflictsByName(other) || conflictsByTarget(other);
  }

  boolean conflictsByName(Touch other) {
    return footprint.conflictsWith(other.footprint);
  }

  private boolean conflictsByTarget(Touch other) {
    Target theirs = other.target;
    if (target == null || theirs == null || !(writes() || other.writes())) {
      return false;
    }
    return !Collections.disjoint(target.files(), theirs.files())
        || Footprint.writes(target.realPath()).conflictsWith(Footprint.writes(theirs.realPath()));
  }

  private boolean writes() {
    return footprint.access() == Access.WRITES;
  }
}
