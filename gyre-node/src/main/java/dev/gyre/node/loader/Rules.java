package dev.gyre.node.loader;

import dev.gyre.node.machine.disk.ModuleFiles;
import dev.gyre.node.options.CommandLine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What flags and hooks may change about one look-up. */
record Rules(List<String> conditions, boolean keepsLinks) {
  /**
   * @param way "require" or "import"
   */
  static Rules of(CommandLine line, String way, boolean isMain) {
    Map<String, Object> flags = line.values();
    List<String> conditions = new ArrayList<>(List.of("node", way));
    if (!Boolean.FALSE.equals(flags.get("require-module"))) {
      conditions.add("module-sync");
    }
    if (Boolean.TRUE.equals(flags.get("addons"))) {
      conditions.add("node-addons");
    }
    conditions.addAll(line.all("conditions"));
    Object keepsLinks = flags.get(isMain ? "preserve-symlinks-main" : "preserve-symlinks");
    return new Rules(conditions, Boolean.TRUE.equals(keepsLinks));
  }

  Asker asker(@Nullable String name) {
    return new Asker(conditions, name);
  }

  /** Returns the path that a module is known by. */
  Path identity(ModuleFiles disk, Path file) {
    return keepsLinks ? file : disk.followLinks(file);
  }
}
