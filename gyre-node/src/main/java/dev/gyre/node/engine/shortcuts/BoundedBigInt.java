package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.nodes.UnexpectedResultException;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.NodeFactory.BinaryOperation;
import com.oracle.truffle.js.nodes.access.JSConstantNode;
import com.oracle.truffle.js.nodes.binary.JSBinaryNode;
import com.oracle.truffle.js.nodes.binary.JSExponentiateNode;
import com.oracle.truffle.js.nodes.binary.JSLeftShiftNode;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSRuntime;
import java.math.BigInteger;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Nothing can stop the JDK in the middle of a BigInteger's operation, so the operators that make a
 * BigInt grow quickly refuse a result of more than so many bits.
 */
abstract class BoundedBigInt extends JavaScriptNode {
  final int bits;

  private BoundedBigInt(int bits) {
    this.bits = bits;
  }

  /** Returns the usual node, unless it could make a large BigInt. */
  static JavaScriptNode of(
      BinaryOperation operation,
      JavaScriptNode left,
      JavaScriptNode right,
      int bits,
      Supplier<JavaScriptNode> usual) {
    if (isNumber(left) || isNumber(right)) {
      return usual.get();
    }
    return switch (operation) {
      case MULTIPLY -> new Product(usual.get(), bits);
      case EXPONENTIATE -> new Leap(left, right, true, bits);
      case BITWISE_LEFT_SHIFT -> new Leap(left, right, false, bits);
      default -> usual.get();
    };
  }

  private static boolean isNumber(JavaScriptNode node) {
    return node instanceof JSConstantNode constant && JSRuntime.isNumber(constant.getValue());
  }

  final void check(double needed) {
    if (needed > bits) {
      throw Errors.createRangeErrorBigIntMaxSizeExceeded();
    }
  }

  /** Its factors were within the bound, so it can be checked afterwards. */
  private static final class Product extends BoundedBigInt {
    @Child private JavaScriptNode product;

    Product(JavaScriptNode product, int bits) {
      super(bits);
      this.product = product;
    }

    @Override
    public Object execute(VirtualFrame frame) {
      return checked(product.execute(frame));
    }

    @Override
    public int executeInt(VirtualFrame frame) throws UnexpectedResultException {
      return product.executeInt(frame);
    }

    @Override
    public double executeDouble(VirtualFrame frame) throws UnexpectedResultException {
      return product.executeDouble(frame);
    }

    private Object checked(Object result) {
      if (result instanceof BigInt number) {
        checkLength(number);
      }
      return result;
    }

    @TruffleBoundary
    private void checkLength(BigInt number) {
      check(number.bigIntegerValue().bitLength());
    }

    @Override
    protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
      return new Product(cloneUninitialized(product, tags), bits);
    }
  }

  /** A power or a shift, whose size is known beforehand. */
  private static final class Leap extends BoundedBigInt {
    @Child private JavaScriptNode left;
    @Child private JavaScriptNode right;
    @Child private JSBinaryNode operator;

    Leap(JavaScriptNode left, JavaScriptNode right, boolean isPower, int bits) {
      super(bits);
      this.left = left;
      this.right = right;
      this.operator = isPower ? JSExponentiateNode.create() : JSLeftShiftNode.create();
    }

    @Override
    public Object execute(VirtualFrame frame) {
      Object a = left.execute(frame);
      Object b = right.execute(frame);
      if (a instanceof BigInt number && b instanceof BigInt amount) {
        checkSize(number, amount);
      }
      return operator instanceof JSExponentiateNode power
          ? power.execute(a, b)
          : ((JSLeftShiftNode) operator).executeObject(a, b);
    }

    @TruffleBoundary
    private void checkSize(BigInt number, BigInt amount) {
      BigInteger size = number.bigIntegerValue().abs();
      if (operator instanceof JSExponentiateNode) {
        double log = Math.min(size.bitLength(), Math.log(size.doubleValue()) / Math.log(2));
        check(size.bitLength() < 2 ? 0 : log * amount.doubleValue());
      } else {
        check(size.signum() == 0 ? 0 : size.bitLength() + amount.doubleValue());
      }
    }

    @Override
    protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
      boolean isPower = operator instanceof JSExponentiateNode;
      return new Leap(
          cloneUninitialized(left, tags), cloneUninitialized(right, tags), isPower, bits);
    }
  }
}
