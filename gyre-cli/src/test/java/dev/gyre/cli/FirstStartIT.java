package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Comes first, when the build has just changed the jars and the launcher needs its set-up. */
@Tag("alone")
class FirstStartIT {
  @Test
  void startsTwiceAtOnce(@TempDir Path folder) {
    Shell both = Shell.run(folder, "$GYRE -e 'console.log(1)' & $GYRE -e 'console.log(1)'; wait");

    assertThat(both.stdout()).as(both.stderr()).isEqualTo("1\n1\n");
  }
}
