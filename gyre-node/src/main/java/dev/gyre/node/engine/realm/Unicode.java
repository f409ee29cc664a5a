package dev.gyre.node.engine.realm;

import java.util.Set;
import org.graalvm.shadowed.com.ibm.icu.lang.UCharacter;
import org.graalvm.shadowed.com.ibm.icu.lang.UProperty;
import org.graalvm.shadowed.com.ibm.icu.text.IDNA;
import org.graalvm.shadowed.com.ibm.icu.util.ICUInputTooLongException;
import org.jspecify.annotations.Nullable;

/** Unicode data that the JDK lacks, from the ICU that comes with the engine. */
public final class Unicode {
  private static final int SOFT_HYPHEN = 0xad;

  /** The web takes such names, though DNS does not. */
  private static final Set<String> TOLERATED =
      Set.of(
          "EMPTY_LABEL",
          "LABEL_TOO_LONG",
          "DOMAIN_NAME_TOO_LONG",
          "LEADING_HYPHEN",
          "TRAILING_HYPHEN",
          "HYPHEN_3_4");

  private Unicode() {}

  /** Returns a domain's name in Punycode, or null if UTS #46 refuses it. */
  public static @Nullable String domainToAscii(String domain) {
    IDNA rules =
        IDNA.getUTS46Instance(
            IDNA.NONTRANSITIONAL_TO_ASCII | IDNA.CHECK_BIDI | IDNA.CHECK_CONTEXTJ);
    IDNA.Info found = new IDNA.Info();
    try {
      String ascii = rules.nameToASCII(domain, new StringBuilder(), found).toString();
      return found.getErrors().stream().map(Enum::name).allMatch(TOLERATED::contains)
          ? ascii
          : null;
    } catch (ICUInputTooLongException tooLong) {
      return null;
    }
  }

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
