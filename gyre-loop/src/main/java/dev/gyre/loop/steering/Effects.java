package dev.gyre.loop.steering;

import dev.gyre.loop.world.Footprint;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one run's operations and blocking calls have done to files so far. */
final class Effects {
  /** The loop is null while there is only one. */
  private record Effect(Touch touch, long name, @Nullable String loop) {}

  /** A hash of which effects came before which, for those that conflict. */
  long order;

  /** Whether two loops reached one file, which they could do between any two statements. */
  boolean loopsShareFiles;

  Function<Footprint, @Nullable Target> targets = footprint -> null;

  private final List<Effect> all = new ArrayList<>();
  private @Nullable Footprint last;

  Touch touchOf(Footprint footprint) {
    return new Touch(footprint, footprint.path() == null ? null : targets.apply(footprint));
  }

  /** The last effect may have opened a file, which the next may move. */
  void lookAgainAtTheLast() {
    if (last != null) {
      touchOf(last);
    }
  }

  void note(Touch touch, long name, @Nullable String loop) {
    last = touch.footprint();
    if (all.size() >= Choices.MOST) {
      order = Names.mix(order, name);
      return;
    }
    for (Effect earlier : all) {
      if (earlier.touch().conflictsWith(touch)) {
        order += Names.mix(earlier.name(), name);
        loopsShareFiles |= earlier.loop() != null && loop != null && !earlier.loop().equals(loop);
      }
    }
    all.add(new Effect(touch, name, loop));
  }
}
