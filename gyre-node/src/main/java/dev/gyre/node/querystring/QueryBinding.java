package dev.gyre.node.querystring;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.url.Percent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a query string, and escapes the parts of one. */
@Binding("querystring")
final class QueryBinding {
  private static final int SURROGATE_BITS = 0x3ff;

  private final Realm realm;

  QueryBinding(Host host) {
    realm = host.realm();
  }

  /** Whatever follows a surrogate is taken for its other half. Returns null if nothing does. */
  @Js
  static @Nullable String escape(String text) {
    char[] paired = null;
    for (int at = 0; at < text.length(); at++) {
      if (Character.isSurrogate(text.charAt(at))) {
        if (++at == text.length()) {
          return null;
        }
        paired = paired == null ? text.toCharArray() : paired;
        paired[at - 1] = (char) (Character.MIN_HIGH_SURROGATE | (paired[at - 1] & SURROGATE_BITS));
        paired[at] = (char) (Character.MIN_LOW_SURROGATE | (paired[at] & SURROGATE_BITS));
      }
    }
    return Percent.COMPONENT.encode(paired == null ? text : new String(paired));
  }

  /**
   * @param most how many fields are read, counting the empty ones
   * @param decoder the program's own, if it has one
   */
  @Js
  @Ts("Record<string, string | string[]>")
  Object parse(
      String query,
      String between,
      String sign,
      int most,
      @Ts("(text: string) => unknown") @Nullable Object decoder) {
    Map<String, List<Object>> found = new LinkedHashMap<>();
    for (int start = 0, count = 0; start < query.length() && count < most; count++) {
      int next = between.isEmpty() ? -1 : query.indexOf(between, start);
      String field = query.substring(start, next < 0 ? query.length() : next);
      start += field.length() + between.length();
      if (!field.isEmpty()) {
        int at = field.indexOf(sign);
        Object key = decode(at < 0 ? field : field.substring(0, at), decoder);
        found
            .computeIfAbsent(
                key instanceof String text ? text : realm.view(key).string(0),
                first -> new ArrayList<>(1))
            .add(at < 0 ? "" : decode(field.substring(at + sign.length()), decoder));
      }
    }
    Map<String, Object> fields = new LinkedHashMap<>();
    found.forEach((key, values) -> fields.put(key, values.size() == 1 ? values.get(0) : values));
    return realm.toBareObject(fields);
  }

  private Object decode(String text, @Nullable Object decoder) {
    return decoder == null
        ? Percent.decode(text.replace('+', ' '))
        : realm.call(decoder, null, text);
  }
}
