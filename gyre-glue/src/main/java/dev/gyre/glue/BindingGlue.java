package dev.gyre.glue;

import java.util.ArrayList;
import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/** The class that lets JavaScript call one {@link Binding}, and that binding's TypeScript. */
final class BindingGlue {
  private static final String SOURCE =
      """
      package %1$s;

      import dev.gyre.node.engine.realm.*;
      import dev.gyre.node.kernel.*;
      import java.util.*;

      /** Generated from {@link %2$s}. An instance is one of its functions. */
      @SuppressWarnings({"cast", "rawtypes", "unchecked", "varargs"})
      public final class %2$sGlue implements NativeFunction {
        private final %2$s binding;
        private final int function;

        private %2$sGlue(%2$s binding, int function) {
          this.binding = binding;
          this.function = function;
        }

        public static Object create(Host host) {
          return new %2$s(%3$s);
        }

        public static Map<String, Object> members(Host host) {
          %2$s binding = host.binding(%2$s.class);
          Map<String, Object> members = new LinkedHashMap<>();
      %4$s    return members;
        }

        @Override
        public Object call(Arguments args) {
          try {
            return dispatch(args);
          } catch (java.io.IOException failure) {
            throw Glue.toJs(failure);
          }
        }

        private Object dispatch(Arguments args) throws java.io.IOException {
          switch (function) {
      %5$s      default: throw new AssertionError();
          }
        }
      }
      """;

  final TypeElement type;

  private final ProcessingEnvironment environment;
  private final StringBuilder members = new StringBuilder();
  private final StringBuilder cases = new StringBuilder();
  private final StringBuilder declarations = new StringBuilder();
  private int count;

  BindingGlue(ProcessingEnvironment environment, TypeElement type) {
    this.environment = environment;
    this.type = type;
    for (Element member : type.getEnclosedElements()) {
      try {
        if (member.getAnnotation(Js.class) != null) {
          add(member);
        }
      } catch (IllegalArgumentException misfit) {
        environment.getMessager().printMessage(Diagnostic.Kind.ERROR, misfit.getMessage(), member);
      }
    }
  }

  private void add(Element member) {
    String name = member.getSimpleName().toString();
    if (member.getModifiers().contains(Modifier.PRIVATE)) {
      throw new IllegalArgumentException("JavaScript cannot reach a private member");
    } else if (members.indexOf("put(\"" + name + "\"") >= 0) {
      throw new IllegalArgumentException("JavaScript has no overloads, and " + name + " is taken");
    }
    String comment = environment.getElementUtils().getDocComment(member);
    if (comment != null) {
      declarations.append("    /**").append(comment.stripTrailing()).append(" */\n");
    }
    boolean isStatic = member.getModifiers().contains(Modifier.STATIC);
    String target = (isStatic ? type.getSimpleName() : "binding") + "." + name;
    String value;
    if (member instanceof ExecutableElement method) {
      value = "new %sGlue(binding, %d)".formatted(type.getSimpleName(), count);
      addFunction(method, target);
    } else {
      Crossing crossing = crossing(member.asType());
      value = crossing.write(target);
      declarations.append("    readonly %s: %s;\n".formatted(name, crossing.typeScript(false)));
    }
    members.append("    members.put(\"%s\", %s);\n".formatted(name, value));
  }

  private void addFunction(ExecutableElement method, String target) {
    List<? extends VariableElement> parameters = method.getParameters();
    List<String> values = new ArrayList<>();
    List<String> typed = new ArrayList<>();
    Crossing returned = crossing(method.getReturnType());
    int first = returned.isJob() ? 1 : 0;
    boolean mayBeLeftOut = true;
    for (int i = parameters.size() - 1; i >= 0; i--) {
      VariableElement parameter = parameters.get(i);
      if (method.isVarArgs() && values.isEmpty()) {
        Crossing each = crossing(((ArrayType) parameter.asType()).getComponentType());
        values.add("args.rest(" + (first + i) + ")");
        typed.add("...%s_: (%s)[]".formatted(parameter, each.typeScript(true)));
      } else {
        Crossing crossing = crossing(parameter.asType());
        mayBeLeftOut &= crossing.isNullable();
        values.add(0, crossing.read("args", Integer.toString(first + i)));
        // The underscore keeps a name such as "function" from being a keyword.
        typed.add(0, parameter + (mayBeLeftOut ? "_?: " : "_: ") + crossing.typeScript(true));
      }
    }
    Crossing result = returned.isJob() ? returned.element() : returned;
    String call = target + "(" + String.join(", ", values) + ")";
    String body;
    if (returned.isJob()) {
      typed.add(0, "done: JobCallback<" + result.typeScript(false) + "> | undefined");
      body = "return Glue.make(args, %s, result -> %s)".formatted(call, result.write("result"));
    } else if (method.getReturnType().getKind() == TypeKind.VOID) {
      body = call + "; return null";
    } else {
      body = "return " + result.write(call);
    }
    cases.append("      case %d: %s;\n".formatted(count++, body));
    declarations.append(
        "    %s(%s): %s;\n"
            .formatted(method.getSimpleName(), String.join(", ", typed), result.typeScript(false)));
  }

  private Crossing crossing(TypeMirror of) {
    return new Crossing(environment.getTypeUtils(), of);
  }

  String name() {
    return type.getAnnotation(Binding.class).value();
  }

  String source() {
    boolean takesHost =
        !ElementFilter.constructorsIn(type.getEnclosedElements()).get(0).getParameters().isEmpty();
    return SOURCE.formatted(
        type.getEnclosingElement(), type.getSimpleName(), takesHost ? "host" : "", members, cases);
  }

  String typeScript() {
    return "  '" + name() + "': {\n" + declarations + "  };\n";
  }
}
