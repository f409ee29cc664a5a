package dev.gyre.node.embed.values;

import dev.gyre.node.engine.realm.Misfit;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The trees of Jackson 2 or 3. A tree's own class leads to Jackson, so Gyre needs neither. */
record Trees(Object mapper, Method convertValue, Method valueToTree) {
  private static final Set<String> NODES =
      Set.of("com.fasterxml.jackson.databind.JsonNode", "tools.jackson.databind.JsonNode");

  private static final ClassValue<Optional<Trees>> OF =
      new ClassValue<>() {
        @Override
        protected Optional<Trees> computeValue(Class<?> type) {
          if (NODES.contains(type.getName())) {
            return Optional.of(beside(type));
          }
          return type.getSuperclass() == null ? Optional.empty() : get(type.getSuperclass());
        }
      };

  /** Returns null unless the type is a kind of {@code JsonNode}. */
  static @Nullable Trees of(Class<?> type) {
    return OF.get(type).orElse(null);
  }

  private static Trees beside(Class<?> node) {
    try {
      Class<?> mapper =
          Class.forName(node.getPackageName() + ".ObjectMapper", true, node.getClassLoader());
      return new Trees(
          mapper.getConstructor().newInstance(),
          mapper.getMethod("convertValue", Object.class, Class.class),
          mapper.getMethod("valueToTree", Object.class));
    } catch (ReflectiveOperationException unknown) {
      throw new Misfit("This version of Jackson has no ObjectMapper that Gyre knows.", unknown);
    }
  }

  @Nullable Object toData(Object tree) {
    return plain(Beans.invoke(convertValue, mapper, tree, Object.class));
  }

  @Nullable Object toTree(@Nullable Object copy) {
    return Beans.invoke(valueToTree, mapper, plain(copy));
  }

  /** Makes JSON's data of a value. A decimal is a number there, unless that would change it. */
  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      double near = decimal.doubleValue();
      boolean isExact = Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(decimal) == 0;
      return isExact ? (Object) near : decimal;
    } else if (value instanceof Instant time) {
      return time.toString();
    } else if (value instanceof List<?> list) {
      return list.stream().map(Trees::plain).toList();
    } else if (value instanceof Map<?, ?> map
        && map.keySet().stream().allMatch(String.class::isInstance)) {
      Map<Object, @Nullable Object> fields = new LinkedHashMap<>();
      map.forEach((key, field) -> fields.put(key, plain(field)));
      return fields;
    } else if (value == null
        || value instanceof String
        || value instanceof Number
        || value instanceof Boolean
        || value instanceof byte[]) {
      return value;
    }
    throw new Misfit("A JSON tree cannot hold " + Types.describe(value) + " of this kind.");
  }
}
