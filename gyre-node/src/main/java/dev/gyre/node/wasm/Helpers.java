package dev.gyre.node.wasm;

import com.dylibso.chicory.compiler.internal.ClassLoadingCollector;
import com.dylibso.chicory.compiler.internal.Shaded;
import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.runtime.TrapException;
import com.dylibso.chicory.runtime.internal.CompilerInterpreterMachine;
import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.FunctionType;
import dev.gyre.node.engine.realm.Agent;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.commons.SimpleRemapper;

/**
 * Chicory gives each module a copy of a class of helpers, and this gives two of them other bodies.
 * The check in each loop and call could only end a run, where Gyre must also look in and go on. The
 * call to another instance compares the numbers of two types, each of which counts in its own
 * module.
 */
public final class Helpers extends ClassLoadingCollector {
  private static final Method CHECK = Method.getMethod("void checkInterruption()");
  private static final String ACROSS =
      "long[] callIndirect(long[], int, int, " + Instance.class.getName();

  /** A character for each of the module's types, which is the same in any module. */
  private final StringBuilder marks = new StringBuilder();

  Helpers(WasmModule module) {
    for (FunctionType type : module.typeSection().types()) {
      marks.append(mark(type));
    }
  }

  private static char mark(@Nullable FunctionType type) {
    return (char) Objects.toString(type).hashCode();
  }

  /** Called by compiled code. */
  public static long[] callIndirect(
      long[] args, int type, int function, Instance owner, String marks) {
    if (marks.charAt(type) != mark(owner.type(owner.functionType(function)))) {
      throw new TrapException("indirect call type mismatch");
    }
    return owner.getMachine().call(function, args);
  }

  @Override
  public byte[] resolve(Class<?> type) {
    if (type != Shaded.class) {
      return super.resolve(type);
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    new ClassReader(super.resolve(type)).accept(new Replacer(writer), 0);
    return writer.toByteArray();
  }

  /** Has the module fall back on an interpreter that knows SIMD. */
  @Override
  public void putMainClass(String name, byte[] bytes) {
    ClassWriter writer = new ClassWriter(0);
    String chicorys = Type.getInternalName(CompilerInterpreterMachine.class);
    var names = new SimpleRemapper(Opcodes.ASM9, chicorys, Type.getInternalName(Interpreter.class));
    new ClassReader(bytes).accept(new ClassRemapper(writer, names), 0);
    super.putMainClass(name, writer.toByteArray());
  }

  private final class Replacer extends ClassVisitor {
    Replacer(ClassWriter writer) {
      super(Opcodes.ASM9, writer);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      MethodVisitor original = super.visitMethod(access, name, descriptor, signature, exceptions);
      Method method = new Method(name, descriptor);
      GeneratorAdapter body = new GeneratorAdapter(access, method, original);
      if (method.equals(CHECK)) {
        body.invokeStatic(Type.getType(Agent.class), Method.getMethod("void heedInterrupts()"));
      } else if (method.equals(Method.getMethod(ACROSS + ")"))) {
        body.loadArgs();
        body.push(marks.toString());
        body.invokeStatic(Type.getType(Helpers.class), Method.getMethod(ACROSS + ", String)"));
      } else {
        return original;
      }
      body.returnValue();
      body.endMethod();
      return null;
    }
  }
}
