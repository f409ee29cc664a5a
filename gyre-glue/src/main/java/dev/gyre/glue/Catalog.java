package dev.gyre.glue;

import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.PackageElement;

/** The class in which a runtime looks up every built-in's bindings, modules and globals. */
final class Catalog {
  static final String ROOT = "dev.gyre.node.";

  private static final String SOURCE =
      """
      package dev.gyre.node.kernel;

      /** Generated from the declarations of the built-ins. What is not there is null. */
      final class Catalog {
        static final String GLOBALS = "%s";
        static final String ENUMERABLE_GLOBALS = "%s";

        private Catalog() {}

        static Object create(String className, Host host) {
          switch (className) {
      %s      default: return null;
          }
        }

        static java.util.Map<String, Object> members(String binding, Host host) {
          switch (binding) {
      %s      default: return null;
          }
        }

        static String fileOfModule(String name) {
          switch (name) {
      %s      default: return null;
          }
        }

        static String moduleInFile(String file) {
          switch (file) {
      %s      default: return null;
          }
        }

        static String fileOfGlobal(String name) {
          switch (name) {
      %s      default: return null;
          }
        }
      }
      """;

  private final List<String> globals = new ArrayList<>();
  private final List<String> enumerableGlobals = new ArrayList<>();
  private final StringBuilder creators = new StringBuilder();
  private final StringBuilder members = new StringBuilder();
  private final StringBuilder moduleFiles = new StringBuilder();
  private final StringBuilder modules = new StringBuilder();
  private final StringBuilder globalFiles = new StringBuilder();

  void add(BindingGlue binding) {
    creators.append(entry(binding.type.toString(), binding.type + "Glue.create(host)"));
    members.append(entry(binding.name(), binding.type + "Glue.members(host)"));
  }

  void add(PackageElement folder) {
    String path = folder.toString().substring(ROOT.length()).replace('.', '/') + "/";
    Builtin builtin = folder.getAnnotation(Builtin.class);
    for (String module : builtin.modules()) {
      String file = path + module.substring(module.lastIndexOf('/') + 1);
      moduleFiles.append(entry(module, '"' + file + '"'));
      modules.append(entry(file, '"' + module + '"'));
    }
    for (Builtin.Global global : builtin.globals()) {
      for (String name : global.names().split(" ", -1)) {
        (global.enumerable() ? enumerableGlobals : globals).add(name);
        globalFiles.append(entry(name, '"' + path + global.file() + '"'));
      }
    }
  }

  private static String entry(String key, String value) {
    return "      case \"%s\": return %s;\n".formatted(key, value);
  }

  String source() {
    return SOURCE.formatted(
        String.join(" ", globals),
        String.join(" ", enumerableGlobals),
        creators,
        members,
        moduleFiles,
        modules,
        globalFiles);
  }
}
