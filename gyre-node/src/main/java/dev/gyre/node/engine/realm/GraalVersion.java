package dev.gyre.node.engine.realm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether the host's GraalJS, which its build may have put in place of Gyre's, will do.
 * It links to none of Graal's classes, so that it works whichever are there.
 */
public final class GraalVersion {
  /** Gyre uses the engine's internals, which change from one line of releases to the next. */
  private static final String LINE = "25.0.";

  private GraalVersion() {}

  /** Throws an {@link IllegalStateException} that says what to do, unless JavaScript can run. */
  public static void check() {
    check(GraalVersion.class.getClassLoader());
  }

  static void check(ClassLoader loader) {
    List<String> wrong = new ArrayList<>();
    try {
      judge("polyglot", stamp("org.graalvm.polyglot", loader), wrong);
      judge("truffle-api", stamp("org.graalvm.truffle", loader), wrong);
      judge("js-language", languageVersion(loader), wrong);
    } catch (ClassNotFoundException absent) {
      wrong.add("no js-language");
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
    if (!wrong.isEmpty()) {
      throw new IllegalStateException(
          "Gyre needs GraalJS "
              + LINE
              + "x, but the class path has "
              + String.join(", ", wrong)
              + ". Give every org.graalvm artifact in your build the version that gyre-node"
              + " depends on. `mvn dependency:tree -Dverbose` shows what brings in the other.");
    }
  }

  /** A version that cannot be told is no reason to refuse. */
  private static void judge(String artifact, @Nullable String version, List<String> wrong) {
    if (version != null && !version.startsWith(LINE)) {
      wrong.add(artifact + " " + version);
    }
  }

  private static @Nullable String stamp(String module, ClassLoader loader) throws IOException {
    try (InputStream in = loader.getResourceAsStream("META-INF/graalvm/" + module + "/version")) {
      return in == null ? null : new String(in.readAllBytes(), UTF_8).strip();
    }
  }

  /** Only a manifest tells, and in a jar that merges all of a service's, it is the service's. */
  private static @Nullable String languageVersion(ClassLoader loader)
      throws ClassNotFoundException {
    Package parser = Class.forName("com.oracle.js.parser.Token", false, loader).getPackage();
    boolean isGraals =
        "Oracle Corporation".equals(parser.getImplementationVendor())
            && parser.getImplementationTitle() == null;
    return isGraals ? parser.getImplementationVersion() : null;
  }
}
