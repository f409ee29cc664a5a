package dev.gyre.node.engine.realm;

import org.graalvm.shadowed.com.ibm.icu.lang.UCharacter;
import org.graalvm.shadowed.com.ibm.icu.lang.UProperty;

/** Unicode data that the JDK lacks, from the ICU that comes with the engine. */
public final class Unicode {
  private static final int SOFT_HYPHEN = 0xad;

  private Unicode() {}

  /** Returns how many columns of a terminal a code point takes: 0, 1 or 2. */
  public static int columns(int codePoint) {
    int width = UCharacter.getIntPropertyValue(codePoint, UProperty.EAST_ASIAN_WIDTH);
    if (width == UCharacter.EastAsianWidth.WIDE
        || width == UCharacter.EastAsianWidth.FULLWIDTH
        || UCharacter.hasBinaryProperty(codePoint, UProperty.EMOJI_PRESENTATION)) {
      return 2;
    }
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL, Character.NON_SPACING_MARK, Character.ENCLOSING_MARK -> 0;
      case Character.FORMAT -> codePoint == SOFT_HYPHEN ? 1 : 0;
      default -> 1;
    };
  }
}
