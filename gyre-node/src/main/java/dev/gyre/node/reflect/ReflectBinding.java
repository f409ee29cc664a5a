package dev.gyre.node.reflect;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.engine.realm.Internals;
import dev.gyre.node.engine.realm.Kind;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The true kinds and the hidden state of values. */
@Binding("reflect")
final class ReflectBinding {
  @Js final List<String> kinds = Stream.of(Kind.values()).map(Kind::label).toList();

  @Js
  static @Ts("[state: number, result?: unknown]") Object promiseState(Object promise) {
    return Internals.ofPromise(promise);
  }

  @Js
  static @Ts("[target: object | null, handler: object | null]") Object proxyParts(Object proxy) {
    return Internals.ofProxy(proxy);
  }

  @Js
  static @Ts("[items: unknown[], arePairs: boolean]") Object iteratorItems(Object iterator) {
    return Internals.ofIterator(iterator);
  }

  @Js
  static List<@Ts("string | symbol") Object> namedKeys(Object object, boolean hiddenToo) {
    return Internals.namedKeys(object, hiddenToo);
  }

  @Js
  static @Nullable String callingExpression() {
    return Internals.callingExpression();
  }

  @Js
  static boolean isPlainText(String text) {
    return Text.isPlain(text);
  }

  @Js
  static boolean isPlainName(String text) {
    return Text.isPlainName(text);
  }

  @Js
  static int widthOf(String text) {
    return Text.width(text);
  }

  @Js
  static boolean areSurelyAlike(Object a, Object b) {
    return Internals.areSurelyAlike(a, b);
  }

  @Js
  static boolean sameBytes(ByteBuffer a, ByteBuffer b) {
    return a.equals(b);
  }

  @SuppressWarnings("EnumOrdinal") // An index into the labels, which come from the same values().
  @Js
  static int kindIndex(Object value) {
    return Kind.of(value).ordinal();
  }
}
