package dev.gyre.glue;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** How values of one Java type cross, as the table in {@link Js} says. */
final class Crossing {
  /**
   * A type that the engine converts by itself.
   *
   * @param reader the method of {@code Arguments} that reads it, or null if it only goes out
   */
  private record Plain(@Nullable String reader, String typeIn, String typeOut) {
    Plain(@Nullable String reader, String type) {
      this(reader, type, type);
    }
  }

  private record Part(String name, Crossing crossing) {}

  private static final String BYTES = "ArrayBufferView | ArrayBufferLike";
  private static final Map<String, Plain> PLAIN =
      Map.ofEntries(
          Map.entry("void", new Plain(null, "void")),
          Map.entry("Void", new Plain(null, "void")),
          Map.entry("boolean", new Plain("bool", "boolean")),
          Map.entry("int", new Plain("int32", "number")),
          Map.entry("long", new Plain("int64", "number")),
          Map.entry("double", new Plain("number", "number")),
          Map.entry("Boolean", new Plain("bool", "boolean")),
          Map.entry("Integer", new Plain("int32", "number")),
          Map.entry("Long", new Plain("int64", "number")),
          Map.entry("Double", new Plain("number", "number")),
          Map.entry("String", new Plain("string", "string")),
          Map.entry("BigInteger", new Plain("bigint", "bigint")),
          Map.entry("ByteBuffer", new Plain("bytes", BYTES, "never")),
          Map.entry("byte[]", new Plain("copyOfBytes", BYTES, "ArrayBuffer")),
          Map.entry("Callback", new Plain("callback", "AnyFunction")),
          Map.entry("JsError", new Plain(null, "Error")),
          Map.entry("Object", new Plain("value", "unknown")));

  private final Types types;
  private final TypeMirror type;
  private final @Nullable Plain plain;

  /** Keeps the variables of nested lambdas apart. */
  private final int depth;

  Crossing(Types types, TypeMirror type) {
    this(types, type, 0);
  }

  private Crossing(Types types, TypeMirror type, int depth) {
    this.types = types;
    this.type = type;
    this.depth = depth;
    plain = PLAIN.get(nameOf(type));
    if (plain == null && !(type instanceof DeclaredType)) {
      throw new IllegalArgumentException("A " + type + " cannot cross to or from JavaScript");
    }
  }

  /** Returns the Java expression that reads the value at {@code index} of some Arguments. */
  String read(String args, String index) {
    String present = readPresent(args, index);
    return isNullable()
        ? "(%s.isNullish(%s) ? null : %s)".formatted(args, index, present)
        : present;
  }

  private String readPresent(String args, String index) {
    String from = "from" + depth;
    if (plain != null) {
      if (plain.reader() == null) {
        throw new IllegalArgumentException("A " + nameOf(type) + " cannot come from JavaScript");
      }
      return "%s.%s(%s)".formatted(args, plain.reader(), index);
    } else if (isCollection()) {
      String method = nameOf(type).equals("List") ? "list" : "map";
      String each = element().read(from, "at" + depth);
      return "%s.%s(%s, (%s, at%d) -> %s)".formatted(args, method, index, from, depth, each);
    } else if (is(ElementKind.ENUM)) {
      return "%s.valueOf(%s.string(%s))".formatted(declaration(), args, index);
    } else if (is(ElementKind.RECORD)) {
      String fields =
          fields()
              .map(part -> part.crossing().read(from + ".member(\"" + part.name() + "\")", "0"))
              .collect(joining(", "));
      return "Glue.let(%s.only(%s), %s -> new %s(%s))"
          .formatted(args, index, from, declaration(), fields);
    } else if (isFunction()) {
      List<Part> parts = parameters();
      return "Glue.<Callback, %s>let(%s.callback(%s), %s -> (%s) -> %s.call(new Object[] {%s}))"
          .formatted(
              sourceOf(type),
              args,
              index,
              from,
              parts.stream().map(part -> part.name() + depth).collect(joining(", ")),
              from,
              parts.stream()
                  .map(part -> part.crossing().write(part.name() + depth))
                  .collect(joining(", ")));
    }
    return "%s.token(%s, %s.class)".formatted(args, index, declaration());
  }

  /** Returns the Java expression that makes {@code value} one that the engine converts. */
  String write(String value) {
    String each = "value" + depth;
    String converted = each;
    if (nameOf(type).equals("ByteBuffer")) {
      throw new IllegalArgumentException("A ByteBuffer cannot go to JavaScript. Give a byte[]");
    } else if (isCollection()) {
      String inner = element().write("each" + depth);
      if (!inner.equals("each" + depth)) {
        converted = "Glue.each(%s, each%d -> %s)".formatted(each, depth, inner);
      }
    } else if (plain == null && is(ElementKind.ENUM)) {
      converted = each + ".name()";
    } else if (plain == null && is(ElementKind.RECORD)) {
      converted =
          fields()
              .map(
                  part ->
                      "\"%s\", %s"
                          .formatted(
                              part.name(), part.crossing().write(each + "." + part.name() + "()")))
              .collect(joining(", ", "Glue.object(", ")"));
    }
    return converted.equals(each)
        ? value
        : "Glue.let(%s, %s -> %s)".formatted(value, each, converted);
  }

  /** Returns the TypeScript type, for a value that goes in to Java or comes out. */
  String typeScript(boolean in) {
    AnnotationMirror given = annotation("Ts");
    String present =
        given == null
            ? derivedType(in)
            : (String) given.getElementValues().values().iterator().next().getValue();
    return isNullable() && !present.equals("void")
        ? "(%s) | undefined%s".formatted(present, in ? " | null" : "")
        : present;
  }

  private String derivedType(boolean in) {
    if (plain != null) {
      return in ? plain.typeIn() : plain.typeOut();
    } else if (isCollection()) {
      String form =
          !nameOf(type).equals("List") ? "Record<string, %s>" : in ? "readonly (%s)[]" : "(%s)[]";
      return form.formatted(element().typeScript(in));
    } else if (is(ElementKind.ENUM)) {
      return declaration().getEnclosedElements().stream()
          .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
          .map(constant -> "'" + constant + "'")
          .collect(joining(" | "));
    } else if (is(ElementKind.RECORD)) {
      return fields()
          .map(
              part ->
                  part.name()
                      + (in && part.crossing().isNullable() ? "?: " : ": ")
                      + part.crossing().typeScript(in))
          .collect(joining("; ", "{ ", " }"));
    } else if (isFunction()) {
      return parameters().stream()
          .map(part -> part.name() + ": " + part.crossing().typeScript(false))
          .collect(joining(", ", "(", ") => void"));
    }
    return (in ? Stream.of(type) : lineage(type))
        .map(each -> "'" + nameOf(each) + "'")
        .collect(joining(" | ", "Token<", ">"));
  }

  boolean isNullable() {
    return annotation("Nullable") != null;
  }

  private Stream<TypeMirror> lineage(TypeMirror of) {
    return Stream.concat(Stream.of(of), types.directSupertypes(of).stream().flatMap(this::lineage));
  }

  private @Nullable AnnotationMirror annotation(String name) {
    return type.getAnnotationMirrors().stream()
        .filter(mirror -> nameOf(mirror.getAnnotationType()).equals(name))
        .findFirst()
        .orElse(null);
  }

  boolean isJob() {
    return nameOf(type).equals("Job");
  }

  private boolean isCollection() {
    return nameOf(type).equals("List") || nameOf(type).equals("Map");
  }

  private boolean isFunction() {
    return declaration().getAnnotation(FunctionalInterface.class) != null;
  }

  private boolean is(ElementKind kind) {
    return declaration().getKind() == kind;
  }

  private TypeElement declaration() {
    return (TypeElement) types.asElement(type);
  }

  Crossing element() {
    List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
    return new Crossing(types, arguments.get(arguments.size() - 1), depth + 1);
  }

  private Stream<Part> fields() {
    if (depth > 8) {
      throw new IllegalArgumentException("A record that holds itself cannot cross: " + type);
    }
    return ElementFilter.fieldsIn(declaration().getEnclosedElements()).stream()
        .filter(field -> !field.getModifiers().contains(Modifier.STATIC))
        .map(field -> new Part(field.toString(), new Crossing(types, field.asType(), depth + 1)));
  }

  private List<Part> parameters() {
    ExecutableElement method =
        ElementFilter.methodsIn(declaration().getEnclosedElements()).stream()
            .filter(each -> each.getModifiers().contains(Modifier.ABSTRACT))
            .findFirst()
            .orElseThrow();
    ExecutableType signature = (ExecutableType) types.asMemberOf((DeclaredType) type, method);
    List<Part> parts = new ArrayList<>();
    for (TypeMirror parameter : signature.getParameterTypes()) {
      String name = method.getParameters().get(parts.size()).toString();
      parts.add(new Part(name, new Crossing(types, parameter, depth + 1)));
    }
    return parts;
  }

  /** Returns a type as source text, without its annotations. */
  private static String sourceOf(TypeMirror type) {
    if (!(type instanceof DeclaredType declared)) {
      return nameOf(type);
    }
    List<? extends TypeMirror> arguments = declared.getTypeArguments();
    String list = arguments.stream().map(Crossing::sourceOf).collect(joining(", ", "<", ">"));
    return declared.asElement() + (arguments.isEmpty() ? "" : list);
  }

  private static String nameOf(TypeMirror type) {
    if (type instanceof DeclaredType declared) {
      return declared.asElement().getSimpleName().toString();
    } else if (type instanceof ArrayType array) {
      return nameOf(array.getComponentType()) + "[]";
    }
    return type.getKind().name().toLowerCase(Locale.ROOT);
  }
}
