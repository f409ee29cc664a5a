package dev.gyre.junit;

import static org.junit.platform.commons.support.HierarchyTraversalMode.BOTTOM_UP;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExecutableInvoker;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ModifierSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/** The instance that a test is called on, after those that enclose it. */
record Instances(List<Object> all, ExecutableInvoker invoker) {
  static Instances of(ExtensionContext context) {
    return new Instances(
        context.getRequiredTestInstances().getAllInstances(), context.getExecutableInvoker());
  }

  /** Returns new instances, with what other extensions put in the fields of these. */
  Instances anew() {
    List<Object> fresh = new ArrayList<>();
    Object outer = null;
    for (Object original : all) {
      Constructor<?> constructor =
          Arrays.stream(original.getClass().getDeclaredConstructors())
              .filter(each -> !each.isSynthetic())
              .findFirst()
              .orElseThrow();
      outer = invoker.invoke(constructor, outer);
      for (Field field :
          ReflectionSupport.findFields(
              original.getClass(), ModifierSupport::isNotStatic, TOP_DOWN)) {
        carryOver(field, original, outer);
      }
      fresh.add(outer);
    }
    return new Instances(fresh, invoker);
  }

  private static void carryOver(Field field, Object from, Object to) {
    try {
      field.setAccessible(true);
      if (field.get(to) == null || field.isAnnotationPresent(RegisterExtension.class)) {
        field.set(to, field.get(from));
      }
    } catch (IllegalAccessException closed) {
      throw new IllegalStateException("Cannot give each schedule the field " + field, closed);
    }
  }

  /** Calls a test between its {@code @BeforeEach} and {@code @AfterEach} methods. */
  @SuppressWarnings("try")
  void call(Method test, Object[] arguments) {
    try (CleanUp unused = this::runAfterEach) {
      for (Object instance : all) {
        AnnotationSupport.findAnnotatedMethods(instance.getClass(), BeforeEach.class, TOP_DOWN)
            .forEach(method -> invoker.invoke(method, instance));
      }
      ReflectionSupport.invokeMethod(test, all.get(all.size() - 1), arguments);
    }
  }

  private void runAfterEach() {
    for (int i = all.size() - 1; i >= 0; i--) {
      Object instance = all.get(i);
      AnnotationSupport.findAnnotatedMethods(instance.getClass(), AfterEach.class, BOTTOM_UP)
          .forEach(method -> invoker.invoke(method, instance));
    }
  }

  /** A failure of this is added to the test's own, and does not hide it. */
  private interface CleanUp extends AutoCloseable {
    @Override
    void close();
  }
}
