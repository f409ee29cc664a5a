package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;

/** An ArrayBuffer over the start of an array that Java still owns. */
public final class Lent {
  private final JSArrayBufferObject buffer;

  /** The buffer is of the realm whose code is running. */
  public Lent(byte[] bytes, int length) {
    JSRealm realm = JSRealm.get(null);
    buffer = JSArrayBuffer.createArrayBuffer(realm.getContext(), realm, bytes);
    buffer.setByteLength(length);
  }

  public Object buffer() {
    return buffer;
  }

  /** Returns whether it was taken back, or the program transferred it. */
  public boolean isDetached() {
    return buffer.isDetached();
  }

  public void takeBack() {
    JSArrayBuffer.detachArrayBuffer(buffer);
  }
}
