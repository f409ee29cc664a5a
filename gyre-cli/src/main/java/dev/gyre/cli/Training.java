package dev.gyre.cli;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.engine.JsEngine;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * The run that the launcher records the JVM's start-up cache from. A class that is not loaded here
 * is later loaded from its jar, which takes ten times as long.
 */
public final class Training {
  /** The jars of which real programs use too many parts for any script to reach them all. */
  private static final String LOADED_WHOLE = "(gyre-[a-z]+(-\\d.*)?|(js-language|regex)-.*)\\.jar";

  private Training() {}

  /** Takes an empty folder to work in, and then any word to train on the shortest script alone. */
  public static void main(String[] args) throws IOException {
    Main.tuneJvm();
    Path folder = Path.of(args[0]);
    // One further up could make the scripts ES modules.
    Files.writeString(folder.resolve("package.json"), "{}");
    if (args.length > 1) {
      Path shortest = Files.writeString(folder.resolve("shortest.js"), "console.log('text', 1);");
      System.exit(Main.execute(List.of("run", shortest.toString())));
    }
    if (JsEngine.hasJit()) {
      // The run then lasts until the JIT has compiled something, and has loaded its classes.
      System.setProperty("polyglot.engine.BackgroundCompilation", "false");
      System.setProperty("polyglot.engine.CompileOnly", "hotEnough");
    }
    String script = copy("training.js", folder);
    String race = copy("training-race.js", folder);
    String page = folder.resolve("page.html").toString();
    int failures = Main.execute(List.of("run", script));
    failures += Main.execute(List.of("--version"));
    failures += Main.execute(List.of("run", "--virtual-time", "-r", "fs", script, "sockets"));
    failures += Main.execute(List.of("trace", "--html", page, race));
    failures += Main.execute(List.of("trace", race));
    failures += Main.execute(List.of("explore", race));
    failures += Main.execute(List.of("test", "--runner", "node", copy("training.test.js", folder)));
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, 0)) {
      if (new File(jar).getName().matches(LOADED_WHOLE)) {
        loadClassesOf(jar);
      }
    }
    System.exit(failures);
  }

  private static String copy(String name, Path folder) throws IOException {
    try (InputStream source = requireNonNull(Training.class.getResourceAsStream(name))) {
      Files.copy(source, folder.resolve(name));
    }
    return folder.resolve(name).toString();
  }

  private static void loadClassesOf(String path) throws IOException {
    try (JarFile jar = new JarFile(path)) {
      jar.stream()
          .map(JarEntry::getName)
          .filter(name -> name.endsWith(".class") && !name.contains("-"))
          .forEach(name -> load(name.replaceFirst("\\.class$", "").replace('/', '.')));
    }
  }

  private static void load(String name) {
    try {
      Class.forName(name, false, Training.class.getClassLoader());
    } catch (ClassNotFoundException | NoClassDefFoundError optional) {
      // It extends a class of a library that the command goes without.
    }
  }
}
