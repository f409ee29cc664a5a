package dev.gyre.node.loader;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Why a specifier leads to no module. */
final class Unresolved extends RuntimeException {
  /** Node's error codes. */
  enum Code {
    MODULE_NOT_FOUND("Error"),
    ERR_MODULE_NOT_FOUND("Error"),
    ERR_INVALID_PACKAGE_CONFIG("Error"),
    ERR_INVALID_PACKAGE_TARGET("Error"),
    ERR_PACKAGE_PATH_NOT_EXPORTED("Error"),
    ERR_UNSUPPORTED_DIR_IMPORT("Error"),
    ERR_INVALID_FILE_URL_HOST("TypeError"),
    ERR_INVALID_MODULE_SPECIFIER("TypeError"),
    ERR_PACKAGE_IMPORT_NOT_DEFINED("TypeError"),
    ERR_UNSUPPORTED_RESOLVE_REQUEST("TypeError");

    final String errorType;

    Code(String errorType) {
      this.errorType = errorType;
    }
  }

  final Code code;
  final Map<String, Object> properties = new LinkedHashMap<>();

  Unresolved(Code code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  Unresolved with(String key, String value) {
    properties.put(key, value);
    return this;
  }

  /** Returns the ending of a message that names who asked, if that is known. */
  static String importedFrom(@Nullable String importer) {
    return importer == null ? "" : " imported from " + importer;
  }
}
