package dev.gyre.net;

import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;

/** Finds out whether the host's Netty, which its build may have put in place of Gyre's, will do. */
public final class NettyVersion {
  private NettyVersion() {}

  /** Throws an {@link IllegalStateException} that says what to do, unless real sockets can work. */
  public static void check() {
    check(NettyVersion.class.getClassLoader());
  }

  /** The classes decide, because a jar that bundles a renamed Netty brings its version along. */
  static void check(ClassLoader loader) {
    try {
      require("io.netty.util.concurrent.AbstractScheduledEventExecutor", "ticker", loader);
      require("io.netty.channel.ManualIoEventLoop", "canBlock", loader);
    } catch (ReflectiveOperationException | LinkageError missing) {
      throw new IllegalStateException(
          "Gyre's sockets need Netty 4.2.8 or later, but the class path has "
              + describe("netty-transport", loader)
              + " and "
              + describe("netty-common", loader)
              + ". Import a newer io.netty:netty-bom in your build, or do without real sockets.");
    }
  }

  private static void require(String type, String method, ClassLoader loader)
      throws ReflectiveOperationException {
    var unused = Class.forName(type, false, loader).getDeclaredMethod(method);
  }

  private static String describe(String artifact, ClassLoader loader) {
    String path = "META-INF/maven/io.netty/" + artifact + "/pom.properties";
    Properties pom = new Properties();
    try (InputStream in = loader.getResourceAsStream(path)) {
      if (in != null) {
        pom.load(in);
      }
    } catch (IOException unreadable) {
      return "an unreadable " + artifact;
    }
    String version = pom.getProperty("version");
    return version == null ? "no known version of " + artifact : artifact + " " + version;
  }
}
