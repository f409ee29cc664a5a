package dev.gyre.node.engine.shortcuts;

import static com.oracle.truffle.api.strings.TruffleString.Encoding.UTF_16;

import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.Strings;
import java.util.Arrays;
import java.util.List;

/** A fixed list of strings, hashed in a way that the JIT can compile into its user. */
final class KeyTable {
  /** Searches a table. */
  static final class Lookup extends Node {
    @Child private TruffleString.HashCodeNode hash = TruffleString.HashCodeNode.create();
    @Child private TruffleString.EqualNode equal = TruffleString.EqualNode.create();

    /** Returns the first position of {@code text} in the list, or -1. */
    int indexOf(KeyTable table, TruffleString text) {
      if (Strings.length(text) > table.longest) {
        return -1;
      }
      for (int slot = table.slot(hash.execute(text, UTF_16)); ; slot = table.slot(slot + 1)) {
        int index = table.positions[slot];
        if (index < 0 || equal.execute(table.keys[index], text, UTF_16)) {
          return index;
        }
      }
    }
  }

  private final TruffleString[] keys;
  private final int[] positions;
  private final int longest;

  KeyTable(List<TruffleString> list) {
    keys = list.toArray(new TruffleString[0]);
    positions = new int[Integer.highestOneBit(keys.length | 1) * 8];
    Arrays.fill(positions, -1);
    int most = 0;
    for (int index = 0; index < keys.length; index++) {
      int slot = slot(keys[index].hashCode());
      while (positions[slot] >= 0) {
        slot = slot(slot + 1);
      }
      positions[slot] = index;
      most = Math.max(most, Strings.length(keys[index]));
    }
    longest = most;
  }

  private int slot(int hash) {
    return hash & (positions.length - 1);
  }

  TruffleString key(int index) {
    return keys[index];
  }
}
