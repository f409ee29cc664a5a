package dev.gyre.node.reflect;

import dev.gyre.node.engine.realm.Internals;
import dev.gyre.node.engine.realm.Kind;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import java.util.ArrayList;
import java.util.List;

/** The true kinds and the hidden state of values. */
public final class ReflectBinding implements OldBinding {
  public ReflectBinding(Host unused) {}

  @Override
  public void export(Exports exports) {
    List<String> labels = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      labels.add(kind.label());
    }
    exports.value("kinds", labels);
    exports.function("kindIndex", args -> indexOf(Kind.of(args.value(0))));
    exports.function("promiseState", args -> Internals.ofPromise(args.value(0)));
    exports.function("proxyParts", args -> Internals.ofProxy(args.value(0)));
    exports.function("iteratorItems", args -> Internals.ofIterator(args.value(0)));
    exports.function("namedKeys", args -> Internals.namedKeys(args.value(0), args.bool(1)));
    exports.function("callingExpression", args -> Internals.callingExpression());
    exports.function("isPlainText", args -> Text.isPlain(args.string(0)));
    exports.function("isPlainName", args -> Text.isPlainName(args.string(0)));
    exports.function("widthOf", args -> Text.width(args.string(0)));
    exports.function("sameBytes", args -> args.bytes(0).equals(args.bytes(1)));
  }

  @SuppressWarnings("EnumOrdinal") // An index into the labels, which come from the same values().
  private static int indexOf(Kind kind) {
    return kind.ordinal();
  }
}
