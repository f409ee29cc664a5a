package dev.gyre.node.options;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The flags of Node's that Gyre honours, by their names without dashes. Any other is refused. */
public final class Flags {
  enum Kind {
    /** On, or off with {@code no-} before its name. */
    SWITCH,
    /** Asks for what is so already, and cannot be turned off. */
    ALWAYS_ON,
    /** Cannot be turned on. */
    ALWAYS_OFF,
    /** The last value counts. */
    VALUE,
    /** Every value counts. */
    LIST
  }

  private static final Map<String, Kind> KINDS = new HashMap<>();

  static {
    declare(
        Kind.SWITCH,
        """
        addons check deprecation enable-source-maps entry-url \
        experimental-import-meta-resolve experimental-transform-types experimental-vm-modules expose-gc \
        global-search-paths insecure-http-parser network-family-autoselection \
        pending-deprecation preserve-symlinks preserve-symlinks-main print require-module \
        strip-types test test-force-exit test-only test-update-snapshots throw-deprecation \
        tls-max-v1.2 tls-max-v1.3 tls-min-v1.0 tls-min-v1.1 tls-min-v1.2 tls-min-v1.3 \
        trace-deprecation trace-exit trace-uncaught trace-warnings use-bundled-ca use-openssl-ca \
        use-env-proxy use-system-ca warnings watch""");
    declare(
        Kind.ALWAYS_ON,
        """
        async-context-frame experimental-abortcontroller experimental-detect-module experimental-fetch \
        experimental-global-customevent experimental-global-navigator \
        experimental-global-webcrypto experimental-json-modules experimental-modules \
        experimental-print-required-tla experimental-test-module-mocks experimental-top-level-await \
        experimental-wasm-modules experimental-websocket experimental-worker harmony zero-fill-buffers""");
    declare(Kind.ALWAYS_OFF, "experimental-sqlite");
    declare(
        Kind.VALUE,
        """
        disable-proto dns-result-order eval input-type max-http-header-size max-old-space-size \
        network-family-autoselection-attempt-timeout redirect-warnings stack-size \
        stack-trace-limit test-concurrency test-global-setup test-isolation test-shard test-timeout title \
        test-rerun-failures tls-cipher-list trace-require-module unhandled-rejections""");
    declare(
        Kind.LIST,
        """
        conditions disable-warning env-file env-file-if-exists experimental-loader import require \
        test-name-pattern test-reporter test-reporter-destination test-skip-pattern""");
  }

  private static final Map<String, String> ALIASES =
      Map.of(
          "-c", "check",
          "-C", "conditions",
          "-e", "eval",
          "-p", "print",
          "-pe", "print",
          "-r", "require",
          "--experimental-require-module", "require-module",
          "--experimental-strip-types", "strip-types",
          "--experimental-test-isolation", "test-isolation",
          "--loader", "experimental-loader");

  private static final Map<String, List<String>> CHOICES =
      Map.of(
          "disable-proto", List.of("delete", "throw"),
          "dns-result-order", List.of("verbatim", "ipv4first", "ipv6first"),
          "input-type", List.of("module", "commonjs", "module-typescript", "commonjs-typescript"),
          "test-isolation", List.of("process", "none"),
          "trace-require-module", List.of("all", "no-node-modules"),
          "unhandled-rejections",
              List.of("throw", "strict", "warn", "warn-with-error-code", "none"));

  private static final List<String> NUMBERS =
      List.of(
          "max-http-header-size",
          "max-old-space-size",
          "network-family-autoselection-attempt-timeout",
          "stack-size",
          "stack-trace-limit",
          "test-concurrency",
          "test-timeout");

  /** These choose what to run, which NODE_OPTIONS may not. */
  private static final List<String> COMMAND_LINE_ONLY =
      List.of("check", "env-file", "env-file-if-exists", "eval", "print", "test", "watch");

  /** Pairs of flags that rule each other out. */
  static final List<List<String>> RIVALS =
      List.of(
          List.of("check", "eval"),
          List.of("test", "check"),
          List.of("test", "eval"),
          List.of("watch", "test-force-exit"),
          List.of("watch", "test-rerun-failures"),
          List.of("watch", "test-shard"),
          List.of("tls-min-v1.3", "tls-max-v1.2"),
          List.of("use-openssl-ca", "use-bundled-ca"));

  private Flags() {}

  private static void declare(Kind kind, String names) {
    for (String name : names.split(" ", -1)) {
      KINDS.put(name, kind);
    }
  }

  /** Returns the name that a spelling such as {@code -r} or {@code --expose_gc} stands for. */
  static String nameOf(String spelling) {
    String dashed = spelling.replace('_', '-');
    return ALIASES.getOrDefault(dashed, dashed.startsWith("--") ? dashed.substring(2) : dashed);
  }

  static @Nullable Kind kindOf(String name) {
    return KINDS.get(name);
  }

  static boolean allows(String name, String value) {
    List<String> choices = CHOICES.get(name);
    return choices != null
        ? choices.contains(value)
        : !NUMBERS.contains(name) || value.matches("[0-9]{1,15}");
  }

  static boolean isForEnvironment(String name) {
    return !COMMAND_LINE_ONLY.contains(name);
  }

  /** Returns every spelling that NODE_OPTIONS may hold. */
  public static List<String> forEnvironment() {
    List<String> spellings = new ArrayList<>(ALIASES.keySet());
    for (Map.Entry<String, Kind> flag : KINDS.entrySet()) {
      if (flag.getValue() != Kind.ALWAYS_OFF) {
        spellings.add("--" + flag.getKey());
      }
      if (flag.getValue() == Kind.SWITCH || flag.getValue() == Kind.ALWAYS_OFF) {
        spellings.add("--no-" + flag.getKey());
      }
    }
    return spellings.stream()
        .filter(spelling -> isForEnvironment(nameOf(spelling.replace("--no-", "--"))))
        .sorted()
        .toList();
  }
}
