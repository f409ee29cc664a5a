package dev.gyre.node.engine.heap;

import java.lang.ref.PhantomReference;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ScheduledFuture;
import org.jspecify.annotations.Nullable;

/**
 * Every field of every object that a runtime has to itself, in JavaScript and in Java alike, so
 * that all can be put back as they were. What was made since is then out of reach.
 *
 * <p>What it shares with others must be left alone, and is known without a list: whatever a twin,
 * built in the same way, also reaches.
 */
public final class Checkpoint {
  /** They are held, so that the collector clears no weak reference to one. */
  private final List<Object> objects;

  private final Object[] referenceOwners;
  private final int[] referenceOffsets;
  private final @Nullable Object[] references;
  private final Object[] bitOwners;
  private final int[] bitOffsets;
  private final int[] bits;
  private final List<Object> arrays = new ArrayList<>();
  private final List<Object> copies = new ArrayList<>();

  /**
   * Notes the state of all that {@code root} reaches. No other thread may be using any of that.
   *
   * @param twins what a twin {@link #reaches}
   * @throws UnsupportedOperationException if the JVM hides some of it, or some is not on the heap
   */
  public Checkpoint(Object root, Set<Object> twins) {
    objects = walk(root, twins, identitySet());
    List<Object> withReference = new ArrayList<>();
    List<Object> withBits = new ArrayList<>();
    for (Object object : objects) {
      if (isTiedToTheOutside(object)) {
        throw new UnsupportedOperationException(object.getClass() + " cannot be put back.");
      }
      Layout layout = Layout.of(object);
      withReference.addAll(Collections.nCopies(layout.references.length, object));
      withBits.addAll(Collections.nCopies(layout.bits.length, object));
      ByteBuffer bytes = bytesBeside(object);
      if (bytes != null) {
        arrays.add(bytes);
        copies.add(ByteBuffer.allocate(bytes.capacity()).put(bytes).array());
      } else if (object.getClass().isArray() && Array.getLength(object) > 0) {
        arrays.add(object);
        copies.add(copyOf(object));
      }
    }
    referenceOwners = withReference.toArray();
    bitOwners = withBits.toArray();
    referenceOffsets = new int[referenceOwners.length];
    bitOffsets = new int[bitOwners.length];
    references = new Object[referenceOwners.length];
    bits = new int[bitOwners.length];
    note();
  }

  /** These free native memory, or have a place in a list that the whole JVM shares. */
  private static boolean isTiedToTheOutside(Object object) {
    return object instanceof PhantomReference || object instanceof ScheduledFuture;
  }

  /** A SharedArrayBuffer has its bytes off the heap. */
  private static @Nullable ByteBuffer bytesBeside(Object object) {
    return object instanceof ByteBuffer buffer && buffer.isDirect()
        ? buffer.duplicate().clear()
        : null;
  }

  private void note() {
    int nextReference = 0;
    int nextBits = 0;
    for (Object object : objects) {
      Layout layout = Layout.of(object);
      for (int offset : layout.references) {
        referenceOffsets[nextReference] = offset;
        references[nextReference++] = Memory.reference(object, offset);
      }
      for (int offset : layout.bits) {
        bitOffsets[nextBits] = offset;
        bits[nextBits++] = Memory.bits(object, offset);
      }
    }
  }

  private static Object copyOf(Object array) {
    int length = Array.getLength(array);
    Object copy = Array.newInstance(array.getClass().getComponentType(), length);
    System.arraycopy(array, 0, copy, 0, length);
    return copy;
  }

  /** Returns all the objects that a checkpoint of {@code root} could hold. */
  public static Set<Object> reaches(Object root) {
    Set<Object> seen = identitySet();
    walk(root, identitySet(), seen);
    return seen;
  }

  private static Set<Object> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>(1 << 14));
  }

  private static List<Object> walk(Object root, Set<Object> skipped, Set<Object> seen) {
    List<Object> found = new ArrayList<>(List.of(root));
    seen.add(root);
    for (int next = 0; next < found.size(); next++) {
      Object object = found.get(next);
      if (bytesBeside(object) != null) {
        continue;
      }
      Layout.of(object)
          .forEachTarget(
              object,
              target -> {
                if (target != null
                    && !Layout.of(target).isClosed
                    && !skipped.contains(target)
                    && seen.add(target)) {
                  found.add(target);
                }
              });
    }
    return found;
  }

  /** Puts everything back. It writes a reference only if that changed, to spare the collector. */
  public void restore() {
    restoreReferences();
    restoreBits();
    for (int i = 0; i < arrays.size(); i++) {
      restore(arrays.get(i), copies.get(i));
    }
  }

  private void restoreReferences() {
    for (int i = 0; i < references.length; i++) {
      if (Memory.reference(referenceOwners[i], referenceOffsets[i]) != references[i]) {
        Memory.setReference(referenceOwners[i], referenceOffsets[i], references[i]);
      }
    }
  }

  private void restoreBits() {
    for (int i = 0; i < bits.length; i++) {
      Memory.setBits(bitOwners[i], bitOffsets[i], bits[i]);
    }
  }

  private static void restore(Object array, Object copy) {
    if (array instanceof Object[] elements) {
      Object[] before = (Object[]) copy;
      for (int i = 0; i < before.length; i++) {
        if (elements[i] != before[i]) {
          elements[i] = before[i];
        }
      }
    } else if (array instanceof ByteBuffer bytes) {
      bytes.put(0, (byte[]) copy);
    } else {
      System.arraycopy(copy, 0, array, 0, Array.getLength(copy));
    }
  }
}
