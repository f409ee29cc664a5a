package dev.gyre.node.engine.realm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import dev.gyre.node.engine.realm.LazyProperties.Signature;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the realms of one engine share, so that a fresh one is cheap. Any thread may use it. */
final class SharedCode {
  /** Functions, which only the realms of one of the engine's contexts can share. */
  private record Layer(
      Map<String, JSFunctionData> natives, Map<String, List<Signature>> signatures) {}

  /** Parsed code takes some fifty times the room of its text. */
  private static final long MOST_CHARACTERS = 8 << 20;

  private static final int LEAST_PER_SOURCE = 1 << 10;

  private final Map<Source, Source> recent = new LinkedHashMap<>(64, 0.75f, true);
  private final Map<JSContext, Layer> layers = new ConcurrentHashMap<>();
  private final Map<String, String> resources = new ConcurrentHashMap<>();
  private final Map<String, List<TruffleString>> keys = new ConcurrentHashMap<>();
  private final Map<Predicate<String>, Taps> taps = new ConcurrentHashMap<>();
  private long characters;

  static SharedCode of(JSRealm realm) {
    return Agent.of(realm).shared;
  }

  @Nullable String resource(String path) {
    String known = resources.get(path);
    if (known != null) {
      return known;
    }
    try (InputStream in = SharedCode.class.getResourceAsStream(path)) {
      if (in != null) {
        resources.putIfAbsent(path, new String(in.readAllBytes(), UTF_8));
      }
      return resources.get(path);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  /** The engine keeps what it parsed only while the same Source object lives, so some are held. */
  Source source(CharSequence text, String name, String mimeType) {
    return hold(Source.newBuilder(JavaScriptLanguage.ID, text, name).mimeType(mimeType).build());
  }

  Taps taps(JSRealm realm, Predicate<String> watched) {
    return taps.computeIfAbsent(watched, unknown -> new Taps(realm, watched));
  }

  private synchronized Source hold(Source source) {
    Source known = recent.putIfAbsent(source, source);
    if (known != null) {
      return known;
    }
    characters += LEAST_PER_SOURCE + source.getLength();
    for (Iterator<Source> oldest = recent.keySet().iterator(); characters > MOST_CHARACTERS; ) {
      characters -= LEAST_PER_SOURCE + oldest.next().getLength();
      oldest.remove();
    }
    return source;
  }

  /** With a body of its own in each realm, a native function would keep its callers uncompiled. */
  JSFunctionData nativeBody(JSContext context, String name) {
    return layer(context)
        .natives()
        .computeIfAbsent(
            name,
            unknown ->
                JSFunctionData.createCallOnly(
                    context,
                    new NativeCall(context).getCallTarget(),
                    0,
                    Strings.fromJavaString(name)));
  }

  /** Returns the words of {@code names} as property keys. */
  List<TruffleString> keys(String names) {
    return keys.computeIfAbsent(names, SharedCode::split);
  }

  private static List<TruffleString> split(String names) {
    List<TruffleString> words = new ArrayList<>();
    for (String word : names.split(" ", -1)) {
      words.add(Strings.fromJavaString(word));
    }
    return words;
  }

  List<Signature> signatures(
      JSContext context, String text, Function<String, List<Signature>> parse) {
    return layer(context).signatures().computeIfAbsent(text, parse);
  }

  private Layer layer(JSContext context) {
    return layers.computeIfAbsent(
        context, unknown -> new Layer(new ConcurrentHashMap<>(), new ConcurrentHashMap<>()));
  }
}
