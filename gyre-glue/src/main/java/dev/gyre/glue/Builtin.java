package dev.gyre.glue;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares what a folder gives to programs. */
@Target(ElementType.PACKAGE)
@Retention(RetentionPolicy.SOURCE)
public @interface Builtin {
  /**
   * The public modules, without {@code node:}. The last part of a name is its file, so {@code
   * fs/promises} is the folder's {@code promises.js}.
   */
  String[] modules() default {};

  Global[] globals() default {};

  /** Globals that one file exports under the same names. The file loads on their first use. */
  @interface Global {
    /** Without {@code .js}. */
    String file();

    /** Separated by spaces. */
    String names();

    boolean enumerable() default false;
  }
}
