package dev.gyre.explore.suite;

import dev.gyre.node.suite.Conductor.Group;
import java.nio.file.Path;

/**
 * A file of tests, and how it is run.
 *
 * @param runsEarlierFiles whether it needs the tests of the files before it, as under Mocha it may
 */
record TestFile(Path path, Group group, boolean runsEarlierFiles) {
  TestFile afterEarlierFiles() {
    return new TestFile(path, group, true);
  }

  boolean mayNeedOtherFiles() {
    return group.runner().equals("mocha") && !runsEarlierFiles;
  }
}
