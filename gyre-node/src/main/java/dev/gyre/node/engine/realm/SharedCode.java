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
import java.lang.ref.SoftReference;
import java.util.ArrayList;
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

  private final HeldSources files = new HeldSources();
  private final int[] hashesOfScripts = new int[1 << 13];
  private final Map<JSContext, Layer> layers = new ConcurrentHashMap<>();
  private final Map<String, String> resources = new ConcurrentHashMap<>();
  private final Map<String, List<TruffleString>> keys = new ConcurrentHashMap<>();
  private final Map<Predicate<String>, Taps> taps = new ConcurrentHashMap<>();
  private SoftReference<HeldSources> scripts = new SoftReference<>(null);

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

  Source source(String text, String name, String mimeType) {
    return files.hold(
        Source.newBuilder(JavaScriptLanguage.ID, text, name).mimeType(mimeType).build());
  }

  /**
   * Code that has run keeps its contexts alive. So a script is held only once it has come twice,
   * and only while there is memory to spare.
   */
  synchronized Source script(Source source) {
    int slot = source.hashCode() & (hashesOfScripts.length - 1);
    if (hashesOfScripts[slot] != source.hashCode()) {
      hashesOfScripts[slot] = source.hashCode();
      return source;
    }
    HeldSources held = scripts.get();
    if (held == null) {
      held = new HeldSources();
      scripts = new SoftReference<>(held);
    }
    return held.hold(source);
  }

  Taps taps(JSRealm realm, Predicate<String> watched) {
    return taps.computeIfAbsent(watched, unknown -> new Taps(realm, watched));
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
