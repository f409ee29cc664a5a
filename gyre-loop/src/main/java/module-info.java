/** Node's event loop, for Java callbacks. */
@SuppressWarnings("module") // It names modules that are built after it.
module dev.gyre.loop {
  requires static transitive org.jspecify;
  requires java.management;

  exports dev.gyre.loop;
  exports dev.gyre.loop.fs;
  exports dev.gyre.loop.search;
  exports dev.gyre.loop.world;
  exports dev.gyre.loop.waiting to
      dev.gyre.node;
  exports dev.gyre.loop.failure to
      dev.gyre.node,
      dev.gyre.trace,
      dev.gyre.explore;
  exports dev.gyre.loop.steering to
      dev.gyre.net,
      dev.gyre.node,
      dev.gyre.trace,
      dev.gyre.explore;
}
