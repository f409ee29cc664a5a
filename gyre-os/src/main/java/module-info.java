/** The system calls that Gyre's other modules need. It has no API. */
@SuppressWarnings("module") // It names modules that are built after it.
module dev.gyre.os {
  requires static org.jspecify;
  requires com.sun.jna;
  requires jdk.unsupported;

  exports dev.gyre.os to
      dev.gyre.net,
      dev.gyre.node,
      dev.gyre.explore;

  opens dev.gyre.os to
      com.sun.jna;
}
