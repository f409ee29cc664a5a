/** Finds every order that a Node program could take. */
@SuppressWarnings("module") // It names modules that are built after it.
module dev.gyre.explore {
  requires transitive dev.gyre.trace;
  requires com.fasterxml.jackson.core;
  requires dev.gyre.net;
  requires dev.gyre.os;
  requires java.management;

  exports dev.gyre.explore;
  exports dev.gyre.explore.report;
}
