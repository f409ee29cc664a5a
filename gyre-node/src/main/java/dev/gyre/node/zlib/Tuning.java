package dev.gyre.node.zlib;

/** The options of a compression, with zlib's meanings. */
record Tuning(int windowBits, int memLevel, int level, int strategy) {
  static final int FILTERED = 1;
  static final int HUFFMAN_ONLY = 2;
  static final int RLE = 3;
  static final int FIXED = 4;

  Tuning {
    windowBits = Math.max(windowBits, 9);
    level = level < 0 ? 6 : level;
  }

  /** The JDK fixes the window and the memory, and knows three strategies. */
  boolean suitsJdk() {
    return windowBits == 15 && memLevel == 8 && strategy <= HUFFMAN_ONLY;
  }
}
