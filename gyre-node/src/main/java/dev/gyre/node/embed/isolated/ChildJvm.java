package dev.gyre.node.embed.isolated;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * The command that starts a child. The launcher of {@code gyre run} gives the reasons for the
 * options that the two share.
 *
 * @param options the host's own, which come last and so count
 */
public record ChildJvm(Path home, List<String> options) {
  /** The one JDK on which GraalJS can compile. */
  private static final int JDK_WITH_JIT = 25;

  /** Room for the engine, the compiler, and garbage. */
  private static final long BESIDE_THE_SCRIPTS = 256L << 20;

  /** Those of the host's properties that say where things are, and whom to trust. */
  private static final String SHARED =
      "(java\\.io\\.tmpdir|user\\.(home|language|country)|java\\.net\\.prefer.*|jna\\..*"
          + "|polyglot\\..*|javax\\.net\\.ssl\\.trustStore(Type)?)";

  public ChildJvm {
    if (!Files.isRegularFile(home.resolve("release"))) {
      throw new IllegalArgumentException("There is no JDK at " + home.toAbsolutePath());
    }
  }

  List<String> command(long heapLimit) {
    Libraries libraries = Libraries.find();
    Properties release = release();
    int version =
        Integer.parseInt(
            release.getProperty("JAVA_VERSION", "17").replaceAll("^\\D*(\\d+).*", "$1"));
    boolean takesCompiler = release.getProperty("MODULES", "").contains("jdk.graal.compiler");
    List<String> command = new ArrayList<>(List.of(home.resolve("bin").resolve("java").toString()));
    command.addAll(
        List.of(
            "-Xmx" + Math.min(1L << 40, 2 * heapLimit + BESIDE_THE_SCRIPTS) / 1024 + "k",
            "-Xms128m",
            "-XX:+ExitOnOutOfMemoryError",
            // One thread makes nearly all the garbage, and a pool has several children.
            "-XX:+UseSerialGC",
            // Standard output is the pipe.
            "-Xlog:disable",
            "-XX:+DisplayVMOutputToStderr",
            "-XX:-UsePerfData",
            "-XX:MetaspaceSize=256m",
            "-XX:-DontCompileHugeMethods",
            "-Dfile.encoding=UTF-8",
            "-Duser.timezone=" + ZoneId.systemDefault(),
            "-Dpolyglotimpl.AttachLibraryFailureAction=ignore"));
    System.getProperties().stringPropertyNames().stream()
        .filter(name -> name.matches(SHARED))
        .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
    if (version >= 24) {
      command.addAll(
          List.of("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"));
    }
    if (version == JDK_WITH_JIT && takesCompiler && !libraries.compiler().isEmpty()) {
      command.addAll(jitOptions(libraries.compiler()));
    } else {
      command.add("-Dtruffle.UseFallbackRuntime=true");
    }
    command.addAll(options);
    command.addAll(List.of("-cp", joined(libraries.classPath()), Child.class.getName()));
    libraries.unpacked().ifPresent(folder -> command.add(folder.toString()));
    return command;
  }

  private static List<String> jitOptions(List<Path> compiler) {
    return List.of(
        "-XX:+UnlockExperimentalVMOptions",
        "-XX:+EnableJVMCI",
        "--upgrade-module-path=" + joined(compiler),
        "-XX:CompileCommand=quiet",
        "-XX:CompileCommand=MaxNodeLimit,jdk.graal.compiler.*::*,1",
        "-XX:CompileCommand=MaxNodeLimit,jdk.vm.ci.*::*,1",
        "-XX:CompileCommand=MaxNodeLimit,org.graalvm.collections.*::*,1");
  }

  private Properties release() {
    Properties release = new Properties();
    try (Reader text = Files.newBufferedReader(home.resolve("release"))) {
      release.load(text);
      return release;
    } catch (IOException unreadable) {
      throw new IllegalStateException("Cannot read the version of the JDK at " + home, unreadable);
    }
  }

  private static String joined(List<Path> paths) {
    return paths.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }
}
