/** Runs JUnit 5 tests in virtual time, or under every schedule. */
module dev.gyre.junit {
  requires transitive dev.gyre.loop;
  requires transitive org.junit.jupiter.api;

  exports dev.gyre.junit;

  opens dev.gyre.junit to
      org.junit.platform.commons;
}
