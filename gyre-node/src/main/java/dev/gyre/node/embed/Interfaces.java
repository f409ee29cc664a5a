package dev.gyre.node.embed;

import dev.gyre.node.embed.calls.Request.Verb;
import dev.gyre.node.embed.values.Beans;
import dev.gyre.node.embed.values.Generics;
import dev.gyre.node.embed.values.Types;
import dev.gyre.node.engine.realm.Misfit;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Java interfaces as modules, and modules as Java interfaces. */
final class Interfaces {
  private Interfaces() {}

  /** The proxy has the hash code and the text of {@code owner}. */
  static <T> T bind(Class<T> type, Session.Subject subject, Object owner) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getDeclaringClass() == Object.class) {
            return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(owner);
          } else if (method.isDefault()) {
            // InvocationHandler.invokeDefault would refuse an interface that is not public.
            return MethodHandles.privateLookupIn(method.getDeclaringClass(), MethodHandles.lookup())
                .unreflectSpecial(method, method.getDeclaringClass())
                .bindTo(proxy)
                .invokeWithArguments(arguments);
          }
          return call(subject, method, arguments == null ? new Object[0] : arguments);
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The future is the value that is returned.
  private static @Nullable Object call(Session.Subject subject, Method method, Object[] arguments) {
    Class<?> returns = method.getReturnType();
    Type inner = Generics.argument(method.getGenericReturnType(), 0);
    if (returns == CompletableFuture.class || returns == CompletionStage.class) {
      return subject.use(Verb.CALL, method.getName(), inner, arguments);
    } else if (returns == Flow.Publisher.class) {
      return subject.stream(method.getName(), inner, arguments);
    }
    try {
      return subject
          .use(Verb.CALL, method.getName(), method.getGenericReturnType(), arguments)
          .join();
    } catch (CompletionException failed) {
      throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
    }
  }

  /** Returns what makes the exports, once the types of a runtime are known. */
  static <T> Function<Types, @Nullable Object> expose(Class<T> type, T implementation) {
    if (!type.isInterface()) {
      throw new IllegalArgumentException(type.getName() + " is not an interface.");
    }
    Map<String, Method> methods = new LinkedHashMap<>();
    for (Method method : type.getMethods()) {
      if (!Modifier.isStatic(method.getModifiers())
          && methods.put(method.getName(), method) != null) {
        throw new IllegalArgumentException(
            "JavaScript has no overloading, and "
                + type.getName()
                + " has two methods named "
                + method.getName());
      }
    }
    return types -> {
      Map<String, JavaFunction> exports = new LinkedHashMap<>();
      methods.forEach(
          (name, method) ->
              exports.put(
                  name,
                  arguments ->
                      Beans.invoke(method, implementation, fit(method, arguments, types))));
      return exports;
    };
  }

  private static @Nullable Object[] fit(
      Method method, List<@Nullable Object> arguments, Types known) {
    Type[] types = method.getGenericParameterTypes();
    @Nullable Object[] fitted = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      try {
        fitted[i] = known.convert(i < arguments.size() ? arguments.get(i) : null, types[i]);
      } catch (Misfit misfit) {
        throw misfit.inElement(i).forJava(method.getName() + "'s arguments");
      }
    }
    return fitted;
  }
}
