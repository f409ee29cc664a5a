/**
 * Runs Node programs, alone or inside a Java service.
 *
 * <p>It does not require GraalJS, which as a module would hide the internals that Gyre calls. That
 * and the other libraries stay on the class path.
 */
@SuppressWarnings("module") // It names modules that are built after it.
module dev.gyre.node {
  requires transitive dev.gyre.loop;
  requires dev.gyre.net;
  requires dev.gyre.os;
  requires io.netty.common;
  requires java.logging;
  requires java.sql;
  requires jdk.management;
  requires jdk.net;
  requires jdk.security.auth;
  requires jdk.unsupported;

  exports dev.gyre.node.embed;
  exports dev.gyre.node.engine;
  exports dev.gyre.node.host;
  exports dev.gyre.node.budget to
      dev.gyre.trace,
      dev.gyre.explore;
  exports dev.gyre.node.engine.realm to
      dev.gyre.trace,
      dev.gyre.explore;
  exports dev.gyre.node.kernel to
      dev.gyre.trace,
      dev.gyre.explore;
  exports dev.gyre.node.loader to
      dev.gyre.trace,
      dev.gyre.explore;
  exports dev.gyre.node.machine to
      dev.gyre.trace,
      dev.gyre.explore;
  exports dev.gyre.node.suite to
      dev.gyre.explore;
  exports dev.gyre.node.process to
      dev.gyre.trace,
      dev.gyre.explore;
}
