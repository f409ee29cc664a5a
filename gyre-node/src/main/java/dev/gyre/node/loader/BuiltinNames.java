package dev.gyre.node.loader;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names of Node 24's public modules. No other name leads to Gyre's own JavaScript. */
final class BuiltinNames {
  static final String SCHEME = "node:";

  /** Those listed with the scheme exist only with it. */
  static final List<String> ALL =
      List.of(
          """
          _http_agent _http_client _http_common _http_incoming _http_outgoing _http_server \
          _stream_duplex _stream_passthrough _stream_readable _stream_transform _stream_wrap \
          _stream_writable _tls_common _tls_wrap assert assert/strict async_hooks buffer \
          child_process cluster console constants crypto dgram diagnostics_channel dns \
          dns/promises domain events fs fs/promises http http2 https inspector \
          inspector/promises module net os path path/posix path/win32 perf_hooks process \
          punycode querystring readline readline/promises repl stream stream/consumers \
          stream/promises stream/web string_decoder sys timers timers/promises tls trace_events \
          tty url util util/types v8 vm wasi worker_threads zlib \
          node:sea node:sqlite node:test node:test/reporters"""
              .split(" ", -1));

  private static final Set<String> KNOWN = new HashSet<>(ALL);

  private BuiltinNames() {}

  /** Returns the name without its scheme, or null if it is not a built-in's. */
  static @Nullable String idOf(String specifier) {
    if (specifier.startsWith("java:")) {
      // A module of an embedding host.
      return specifier;
    }
    String id = specifier.startsWith(SCHEME) ? specifier.substring(SCHEME.length()) : specifier;
    boolean known = KNOWN.contains(specifier) || (KNOWN.contains(id) && !id.startsWith(SCHEME));
    return known ? id : null;
  }
}
