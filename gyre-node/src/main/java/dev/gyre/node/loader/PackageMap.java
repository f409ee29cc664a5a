package dev.gyre.node.loader;

import static dev.gyre.node.loader.Unresolved.Code.ERR_INVALID_MODULE_SPECIFIER;
import static dev.gyre.node.loader.Unresolved.Code.ERR_INVALID_PACKAGE_CONFIG;
import static dev.gyre.node.loader.Unresolved.Code.ERR_INVALID_PACKAGE_TARGET;
import static dev.gyre.node.loader.Unresolved.Code.ERR_PACKAGE_PATH_NOT_EXPORTED;
import static dev.gyre.node.loader.Unresolved.importedFrom;

import dev.gyre.node.engine.realm.Json;
import dev.gyre.node.url.Percent;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One look-up in the {@code exports} or {@code imports} of a package. */
final class PackageMap {
  /** The target of a path that the package shuts with a null. No real target is empty. */
  private static final String SHUT = "";

  private final Manifest manifest;
  private final String request;
  private final Asker asker;
  private final String field;

  /**
   * @param request a subpath that starts with {@code .}, or a name that starts with {@code #}
   */
  PackageMap(Manifest manifest, String request, Asker asker) {
    this.manifest = manifest;
    this.request = request;
    this.asker = asker;
    this.field = request.startsWith("#") ? "imports" : "exports";
  }

  /** Returns a URL relative to the package. */
  String exported() {
    String target = lookUp(subpaths());
    if (target != null) {
      return target;
    }
    String what =
        request.equals(".")
            ? "No \"exports\" main defined"
            : "Package subpath '" + request + "' is not defined by \"exports\"";
    throw new Unresolved(
        ERR_PACKAGE_PATH_NOT_EXPORTED,
        what + " in " + manifest.file() + importedFrom(asker.name()));
  }

  /** Returns a URL relative to the package, or the specifier of another package. */
  @Nullable String imported() {
    Map<?, ?> imports = manifest.imports();
    return imports == null ? null : lookUp(imports);
  }

  /** Expands the short forms, which give only the main export. */
  private Map<?, ?> subpaths() {
    Object exports = manifest.exports();
    if (exports instanceof Map<?, ?> map) {
      int paths = 0;
      for (Object key : map.keySet()) {
        paths += key.toString().startsWith(".") ? 1 : 0;
      }
      if (paths == map.size()) {
        return map;
      } else if (paths > 0) {
        throw invalidConfig("cannot contain some keys starting with '.' and some not.");
      }
    }
    return exports == null ? Map.of() : Map.of(".", exports);
  }

  private @Nullable String lookUp(Map<?, ?> map) {
    boolean exact = map.containsKey(request) && !request.contains("*") && !request.endsWith("/");
    String key = exact ? request : bestPattern(map);
    String target = key == null ? null : choose(map.get(key), key);
    if (key == null || target == null || target.equals(SHUT)) {
      return null;
    } else if (exact) {
      return target;
    }
    int star = key.indexOf('*');
    String match = request.substring(star, request.length() - (key.length() - star - 1));
    if (target.startsWith("./") && escapes(match)) {
      throw new Unresolved(
          ERR_INVALID_MODULE_SPECIFIER,
          "Invalid module \"%s\" request is not a valid match in pattern \"%s\" for the \"%s\" resolution of %s%s"
              .formatted(request, key, field, manifest.file(), importedFrom(asker.name())));
    }
    return target.replace("*", match);
  }

  /** The longest text before the star wins, and then the longest key. */
  private @Nullable String bestPattern(Map<?, ?> map) {
    String best = "";
    for (Object each : map.keySet()) {
      String key = each.toString();
      int star = key.indexOf('*');
      int lead = star - best.indexOf('*');
      if (star >= 0
          && star == key.lastIndexOf('*')
          && request.length() >= key.length()
          && request.startsWith(key.substring(0, star))
          && request.endsWith(key.substring(star + 1))
          && (lead > 0 || (lead == 0 && key.length() > best.length()))) {
        best = key;
      }
    }
    return best.isEmpty() ? null : best;
  }

  /** Returns null if no condition holds, in which case the search goes on. */
  private @Nullable String choose(@Nullable Object target, String key) {
    if (target instanceof Map<?, ?> conditions) {
      return byCondition(conditions, key);
    } else if (target instanceof List<?> fallbacks) {
      return firstValid(fallbacks, key);
    } else if (Json.NULL.equals(target)) {
      return SHUT;
    } else if (target instanceof String text && isValid(text)) {
      return text;
    }
    throw invalidTarget(target, key);
  }

  private @Nullable String byCondition(Map<?, ?> conditions, String key) {
    for (Map.Entry<?, ?> entry : conditions.entrySet()) {
      String condition = entry.getKey().toString();
      if (isNumeral(condition)) {
        throw invalidConfig("cannot contain numeric property keys.");
      } else if (condition.equals("default") || asker.conditions().contains(condition)) {
        String chosen = choose(entry.getValue(), key);
        if (chosen != null) {
          return chosen;
        }
      }
    }
    return null;
  }

  private @Nullable String firstValid(List<?> fallbacks, String key) {
    Unresolved invalid = null;
    boolean shut = fallbacks.isEmpty();
    for (Object fallback : fallbacks) {
      try {
        String chosen = choose(fallback, key);
        if (SHUT.equals(chosen)) {
          shut = true;
          invalid = null;
        } else if (chosen != null) {
          return chosen;
        }
      } catch (Unresolved failure) {
        if (failure.code != ERR_INVALID_PACKAGE_TARGET) {
          throw failure;
        }
        invalid = failure;
      }
    }
    if (invalid != null) {
      throw invalid;
    }
    return shut ? SHUT : null;
  }

  private boolean isValid(String target) {
    if (target.startsWith("./")) {
      return !escapes(target.substring(2));
    }
    return field.equals("imports")
        && !target.isEmpty()
        && !FileUrl.isRelative(target)
        && !FileUrl.hasScheme(target);
  }

  /** Tells whether a relative URL could lead out of the package's own files. */
  private static boolean escapes(String url) {
    for (String segment : Percent.decode(url).replace('\\', '/').split("/", -1)) {
      if (segment.equals(".") || segment.equals("..") || segment.equalsIgnoreCase("node_modules")) {
        return true;
      }
    }
    return false;
  }

  private static boolean isNumeral(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!Character.isDigit(text.charAt(i))) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  private Unresolved invalidConfig(String fault) {
    return new Unresolved(
        ERR_INVALID_PACKAGE_CONFIG,
        "Invalid package config " + manifest.file() + ". \"" + field + "\" " + fault);
  }

  private Unresolved invalidTarget(@Nullable Object target, String key) {
    String what =
        key.equals(".")
            ? "main target \"" + target + "\" defined"
            : "target \"" + target + "\" defined for '" + key + "'";
    boolean bare =
        field.equals("exports") && target instanceof String text && !text.startsWith("./");
    return new Unresolved(
        ERR_INVALID_PACKAGE_TARGET,
        "Invalid \"%s\" %s in the package config %s%s%s"
            .formatted(
                field,
                what,
                manifest.file(),
                importedFrom(asker.name()),
                bare ? "; targets must start with \"./\"" : ""));
  }
}
