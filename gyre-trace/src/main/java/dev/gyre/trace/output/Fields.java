package dev.gyre.trace.output;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A JSON object. A field that is absent, or of another type, reads as empty or as 0. */
record Fields(Map<String, Object> values) {
  /** Reads the rest of the object whose start the parser is at. */
  static Fields read(JsonParser json) throws IOException {
    Map<String, Object> values = new HashMap<>();
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      values.put(name, value(json, json.nextToken()));
    }
    return new Fields(values);
  }

  private static Object value(JsonParser json, JsonToken token) throws IOException {
    if (token == JsonToken.START_ARRAY) {
      List<Object> items = new ArrayList<>();
      for (JsonToken next = json.nextToken();
          next != JsonToken.END_ARRAY;
          next = json.nextToken()) {
        items.add(value(json, next));
      }
      return items;
    } else if (token == JsonToken.START_OBJECT) {
      return read(json);
    }
    return token == JsonToken.VALUE_STRING
        ? json.getText()
        : token.isNumeric() ? json.getNumberValue() : token;
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  String text(String name) {
    return values.get(name) instanceof String text ? text : "";
  }

  double number(String name) {
    return values.get(name) instanceof Number number ? number.doubleValue() : 0;
  }

  List<?> list(String name) {
    return values.get(name) instanceof List<?> list ? list : List.of();
  }

  List<Fields> objects(String name) {
    return list(name).stream().filter(Fields.class::isInstance).map(Fields.class::cast).toList();
  }
}
