package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.lang.JavaScriptLanguage;

/** Compiles a script whose declarations are global, as those of {@code -e} are. */
public final class GlobalScript {
  private GlobalScript() {}

  /** Returns a function that runs the script. */
  public static NativeFunction compile(Realm realm, String code, String name) {
    Source source =
        SharedCode.of(realm.js()).source(code, name, JavaScriptLanguage.APPLICATION_MIME_TYPE);
    CallTarget script = realm.js().getEnv().parsePublic(source);
    return arguments -> script.call();
  }
}
