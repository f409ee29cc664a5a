package dev.gyre.node.loader;

import dev.gyre.node.engine.realm.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the loader needs of a package.json. */
record Manifest(Path folder, Map<String, Object> fields) {
  static final String FILE_NAME = "package.json";
  static final List<String> FIELDS = List.of("name", "main", "type", "exports", "imports");

  Path file() {
    return folder.resolve(FILE_NAME);
  }

  /** Returns a field that should be a string, or "" if it is not one. */
  String text(String field) {
    return fields.get(field) instanceof String text ? text : "";
  }

  @Nullable Object exports() {
    Object exports = fields.get("exports");
    return Json.NULL.equals(exports) ? null : exports;
  }

  @Nullable Map<?, ?> imports() {
    return fields.get("imports") instanceof Map<?, ?> imports ? imports : null;
  }
}
