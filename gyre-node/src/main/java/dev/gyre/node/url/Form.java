package dev.gyre.node.url;

import dev.gyre.node.buffer.Utf8;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The fields of a {@code URLSearchParams}. A lone surrogate in any text becomes U+FFFD. */
final class Form {
  record Field(String name, String value) {}

  final List<Field> fields = new ArrayList<>();

  /** Its URL asks for the changes, so that many appends cost little. */
  boolean hasChanged;

  /** Takes a query without its question mark, in place of the fields so far. */
  void read(String query) {
    fields.clear();
    hasChanged = false;
    String text = Utf8.wellFormed(query).replace('+', ' ');
    for (int start = 0, end; start < text.length(); start = end + 1) {
      end = find(text, '&', start, text.length());
      int equals = find(text, '=', start, end);
      if (start < end) {
        String value = text.substring(Math.min(equals + 1, end), end);
        fields.add(new Field(Percent.decode(text.substring(start, equals)), Percent.decode(value)));
      }
    }
  }

  private static int find(String text, char wanted, int from, int end) {
    int at = from;
    while (at < end && text.charAt(at) != wanted) {
      at++;
    }
    return at;
  }

  String write() {
    StringJoiner query = new StringJoiner("&");
    for (Field field : fields) {
      query.add(Percent.FORM.encode(field.name) + "=" + Percent.FORM.encode(field.value));
    }
    return query.toString().replace(' ', '+');
  }

  /** A null value stands for any. */
  private static Predicate<Field> matching(String name, @Nullable String value) {
    String wantedName = Utf8.wellFormed(name);
    String wantedValue = value == null ? null : Utf8.wellFormed(value);
    return field ->
        field.name.equals(wantedName) && (wantedValue == null || field.value.equals(wantedValue));
  }

  /** Returns the place of the first field that is {@link #matching}, or -1. */
  int indexOf(String name, @Nullable String value) {
    Predicate<Field> matches = matching(name, value);
    for (int i = 0; i < fields.size(); i++) {
      if (matches.test(fields.get(i))) {
        return i;
      }
    }
    return -1;
  }

  List<String> valuesOf(String name) {
    return fields.stream().filter(matching(name, null)).map(Field::value).toList();
  }

  void append(String name, String value) {
    insert(fields.size(), name, value);
  }

  void set(String name, String value) {
    int first = indexOf(name, null);
    delete(name, null);
    insert(first < 0 ? fields.size() : first, name, value);
  }

  private void insert(int index, String name, String value) {
    fields.add(index, new Field(Utf8.wellFormed(name), Utf8.wellFormed(value)));
    hasChanged = true;
  }

  void delete(String name, @Nullable String value) {
    fields.removeIf(matching(name, value));
    hasChanged = true;
  }

  void sort() {
    fields.sort(Comparator.comparing(Field::name));
    hasChanged = true;
  }
}
