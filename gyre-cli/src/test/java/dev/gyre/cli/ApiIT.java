package dev.gyre.cli;

import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiIT {
  private static final Path ROOT = Path.of(System.getProperty("gyre.root"));
  private static final String MODULES = "(gyre|netty|jna|jackson|jspecify)-.*";

  @Test
  void eachExportedTypeIsInTheDocsOrInTheSignatureOfOneThatIs() throws IOException {
    Path[] jars = jars().get(true).toArray(Path[]::new);
    Set<String> exported =
        ModuleFinder.of(jars).findAll().stream()
            .flatMap(module -> module.descriptor().exports().stream())
            .filter(export -> !export.isQualified() && export.source().startsWith("dev.gyre."))
            .map(ModuleDescriptor.Exports::source)
            .collect(toSet());
    List<JavaClass> types =
        new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.gyre")
                .stream()
                .filter(type -> type.isTopLevelClass() && type.getModifiers().contains(PUBLIC))
                .filter(type -> exported.contains(type.getPackageName()))
                .filter(type -> !type.getName().endsWith("BindingGlue"))
                .toList();
    Set<String> words = wordsInCode();
    Set<JavaClass> reached = new HashSet<>();
    types.stream()
        .filter(type -> words.contains(type.getSimpleName()))
        .forEach(type -> reach(type, exported, reached));

    assertThat(exported).contains("dev.gyre.loop", "dev.gyre.node.embed");
    assertThat(types.stream().filter(type -> !reached.contains(type)).map(JavaClass::getName))
        .isEmpty();
  }

  private static void reach(JavaClass type, Set<String> exported, Set<JavaClass> reached) {
    if (exported.contains(type.getPackageName()) && reached.add(type)) {
      type.getMembers().stream()
          .filter(member -> member.getModifiers().contains(PUBLIC))
          .flatMap(member -> member.getAllInvolvedRawTypes().stream())
          .forEach(other -> reach(other, exported, reached));
      type.getPackage().getClasses().stream()
          .filter(
              inner ->
                  inner.getName().startsWith(type.getName() + "$")
                      && inner.getModifiers().contains(PUBLIC))
          .forEach(inner -> reach(inner, exported, reached));
      type.getEnclosingClass().ifPresent(outer -> reach(outer, exported, reached));
    }
  }

  /** Returns the words between backticks in the users' docs. */
  private static Set<String> wordsInCode() throws IOException {
    Set<String> words = new HashSet<>();
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      for (Path doc : docs.filter(each -> each.toString().endsWith(".md")).toList()) {
        String[] pieces = Files.readString(doc).split("`+", -1);
        for (int i = 1; i < pieces.length && !doc.endsWith("architecture.md"); i += 2) {
          words.addAll(List.of(pieces[i].split("\\W+", -1)));
        }
      }
    }
    return words;
  }

  @Test
  void hostOnTheModulePathRunsScripts(@TempDir Path classes) throws Exception {
    String modules = joined(jars().get(true));
    Path source = ROOT.resolve("gyre-cli/src/test/resources/modular-host");
    String[] compile = {
      "-p", modules, "-d", "" + classes, source + "/module-info.java", source + "/shop/Main.java"
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, compile)).isZero();

    Process host =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "--module-path=" + modules + File.pathSeparator + classes,
                "--class-path=" + joined(jars().get(false)),
                "--module=shop/shop.Main")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String output = new String(host.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

    assertThat(output).isEqualTo("a/b\n3\n");
    assertThat(host.waitFor()).isZero();
  }

  /** Returns the jars by whether Gyre's modules require them, as Maven would divide them. */
  private static Map<Boolean, List<Path>> jars() throws IOException {
    try (Stream<Path> files = Files.list(ROOT.resolve("gyre-cli/target/lib"))) {
      return files
          .filter(jar -> jar.toString().endsWith(".jar"))
          .collect(partitioningBy(jar -> jar.getFileName().toString().matches(MODULES)));
    }
  }

  private static String joined(List<Path> paths) {
    return paths.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }
}
