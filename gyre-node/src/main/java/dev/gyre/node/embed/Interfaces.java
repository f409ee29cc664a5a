package dev.gyre.node.embed;

import dev.gyre.node.engine.realm.Misfit;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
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
import org.jspecify.annotations.Nullable;

/** Java interfaces as modules, and modules as Java interfaces. */
final class Interfaces {
  private Interfaces() {}

  static <T> T bind(Class<T> type, JsModule module) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getDeclaringClass() == Object.class) {
            return method.getName().equals("equals")
                ? proxy == arguments[0]
                : method.invoke(module);
          } else if (method.isDefault()) {
            // InvocationHandler.invokeDefault would refuse an interface that is not public.
            return MethodHandles.privateLookupIn(method.getDeclaringClass(), MethodHandles.lookup())
                .unreflectSpecial(method, method.getDeclaringClass())
                .bindTo(proxy)
                .invokeWithArguments(arguments);
          }
          return call(
              module, method, arguments == null ? List.of() : JavaValues.copyArguments(arguments));
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The future is the value that is returned.
  private static @Nullable Object call(
      JsModule module, Method method, List<@Nullable Object> copies) {
    Class<?> returns = method.getReturnType();
    Type inner = Generics.argument(method.getGenericReturnType(), 0);
    if (returns == CompletableFuture.class || returns == CompletionStage.class) {
      return module.use(method.getName(), inner, copies);
    } else if (returns == Flow.Publisher.class) {
      return module.stream(method.getName(), inner, copies);
    }
    try {
      return module.use(method.getName(), method.getGenericReturnType(), copies).join();
    } catch (CompletionException failed) {
      throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
    }
  }

  static <T> Map<String, JavaFunction> expose(Class<T> type, T implementation) {
    if (!type.isInterface()) {
      throw new IllegalArgumentException(type.getName() + " is not an interface.");
    }
    Map<String, JavaFunction> exports = new LinkedHashMap<>();
    for (Method method : type.getMethods()) {
      JavaFunction function = arguments -> invoke(method, implementation, fit(method, arguments));
      if (!Modifier.isStatic(method.getModifiers())
          && exports.put(method.getName(), function) != null) {
        throw new IllegalArgumentException(
            "JavaScript has no overloading, and "
                + type.getName()
                + " has two methods named "
                + method.getName());
      }
    }
    return exports;
  }

  private static @Nullable Object[] fit(Method method, List<@Nullable Object> arguments) {
    Type[] types = method.getGenericParameterTypes();
    @Nullable Object[] fitted = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      try {
        fitted[i] = Types.convert(i < arguments.size() ? arguments.get(i) : null, types[i]);
      } catch (Misfit misfit) {
        throw misfit.inElement(i).forJava(method.getName() + "'s arguments");
      }
    }
    return fitted;
  }

  /** Throws what the method throws, wrapping a checked exception in a CompletionException. */
  static @Nullable Object invoke(Method method, Object receiver, @Nullable Object... arguments) {
    try {
      method.setAccessible(true);
      return method.invoke(receiver, arguments);
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause() instanceof RuntimeException cause
          ? cause
          : new CompletionException(thrown.getCause());
    } catch (IllegalAccessException closed) {
      throw new IllegalArgumentException("Cannot call " + method, closed);
    }
  }
}
