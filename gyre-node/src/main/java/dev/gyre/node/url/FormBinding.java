package dev.gyre.node.url;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code URLSearchParams} does, under the same names. JavaScript checks the arguments. */
@Binding("url/form")
final class FormBinding {
  /** Takes a query with or without its question mark. */
  @Js
  static Form parse(String query) {
    Form form = new Form();
    form.read(query.substring(query.startsWith("?") ? 1 : 0));
    return form;
  }

  @Js
  static Form of(Url url) {
    return url.form();
  }

  @Js
  static String write(Form form) {
    return form.write();
  }

  @Js
  static int size(Form form) {
    return form.fields.size();
  }

  /** Returns nothing past the last. */
  @Js
  static @Ts("[name: string, value: string]") @Nullable Object pairAt(Form form, int index) {
    Form.Field field = index < form.fields.size() ? form.fields.get(index) : null;
    return field == null ? null : List.of(field.name(), field.value());
  }

  @Js
  static @Nullable String get(Form form, String name) {
    int index = form.indexOf(name, null);
    return index < 0 ? null : form.fields.get(index).value();
  }

  @Js
  static List<String> getAll(Form form, String name) {
    return form.valuesOf(name);
  }

  @Js
  static boolean has(Form form, String name, @Nullable String value) {
    return form.indexOf(name, value) >= 0;
  }

  @Js
  static void append(Form form, String name, String value) {
    form.append(name, value);
  }

  @Js
  static void set(Form form, String name, String value) {
    form.set(name, value);
  }

  @Js
  static void remove(Form form, String name, @Nullable String value) {
    form.delete(name, value);
  }

  @Js
  static void sort(Form form) {
    form.sort();
  }
}
