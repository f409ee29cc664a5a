package dev.gyre.node.engine.wire;

import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferViewBase;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.nio.ByteBuffer;

/** The memory of an ArrayBuffer, on its way to another without being copied. */
public final class MovedBuffer {
  private final byte[] bytes;
  private final int length;
  private final int maxLength;

  MovedBuffer(byte[] bytes, int length, int maxLength) {
    this.bytes = bytes;
    this.length = length;
    this.maxLength = maxLength;
  }

  /** Returns false for a buffer whose memory is another's, such as WebAssembly's. */
  public static boolean canTake(Object arrayBuffer) {
    return arrayBuffer instanceof JSArrayBufferObject.Heap heap
        && !heap.isDetached()
        && heap.getDetachKey() == Undefined.instance;
  }

  /** Detaches a buffer for which {@link #canTake} holds. */
  public static MovedBuffer take(Object arrayBuffer) {
    JSArrayBufferObject.Heap heap = (JSArrayBufferObject.Heap) arrayBuffer;
    MovedBuffer moved =
        new MovedBuffer(heap.getByteArray(), heap.getByteLength(), heap.getMaxByteLength());
    JSArrayBuffer.detachArrayBuffer(heap);
    return moved;
  }

  /** Returns an ArrayBuffer in the realm of a function. Call it once. */
  public Object toBuffer(Object resident) {
    JSRealm realm = ((JSFunctionObject) resident).getRealm();
    return JSArrayBuffer.createArrayBuffer(realm.getContext(), realm, bytes, length, maxLength);
  }

  static ByteBuffer contentsOf(JSArrayBufferObject buffer) {
    return buffer instanceof JSArrayBufferObject.Heap heap
        ? ByteBuffer.wrap(heap.getByteArray(), 0, heap.getByteLength())
        : JSArrayBuffer.getDirectByteBuffer(buffer).slice(0, buffer.getByteLength());
  }

  /** Returns what a view claims, which may be more than its buffer still has. */
  static int byteLengthOf(JSArrayBufferViewBase view) {
    int width =
        view instanceof JSTypedArrayObject array ? array.getArrayType().bytesPerElement() : 1;
    if (view.hasAutoLength()) {
      return Math.max(0, view.getArrayBuffer().getByteLength() - view.getByteOffset())
          / width
          * width;
    }
    return view instanceof JSTypedArrayObject array
        ? array.getLengthFixed() * width
        : ((JSDataViewObject) view).getByteLengthFixed();
  }
}
