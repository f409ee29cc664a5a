/** Sockets and an HTTP parser on the loop. */
@SuppressWarnings("module") // It names modules that are built after it.
module dev.gyre.net {
  requires transitive dev.gyre.loop;
  requires dev.gyre.os;
  requires jdk.net;

  exports dev.gyre.net;
  exports dev.gyre.net.http;
}
