package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.nodes.function.FunctionRootNode;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import java.util.List;

/** Code whose declarations are global. Any realm of the agent that compiled it can run it. */
public final class Script {
  private final JSFunctionData code;

  public Script(Realm realm, String text, Origin origin) {
    this(parse(realm, text, origin, 0));
  }

  Script(CallTarget parsed) {
    CallTarget body =
        JavaScriptLanguage.getParsedProgramCallTarget(((RootCallTarget) parsed).getRootNode());
    code = ((FunctionRootNode) ((RootCallTarget) body).getRootNode()).getFunctionData();
  }

  /**
   * Makes a function of {@code realm}.
   *
   * @param parameters identifiers
   * @param scopes objects whose properties it sees as variables, the innermost last
   */
  public static Object function(
      Realm realm, String body, List<String> parameters, List<Object> scopes, Origin origin) {
    FunctionCompiler.checkAlone(realm.js().getContext(), source(realm, body, origin, 0));
    StringBuilder text = new StringBuilder("(function () { ");
    for (int i = 0; i < scopes.size(); i++) {
      text.append("with (this[").append(i).append("]) ");
    }
    text.append("return function (").append(String.join(", ", parameters)).append(") {\n");
    text.append(body.startsWith("#!") ? "//" + body.substring(2) : body).append("\n}})");
    Script maker = new Script(parse(realm, text.toString(), origin, 1));
    return realm.call(maker.run(realm), scopes);
  }

  private static CallTarget parse(Realm realm, String text, Origin origin, int headLines) {
    return realm.js().getEnv().parsePublic(source(realm, text, origin, headLines));
  }

  private static Source source(Realm realm, String text, Origin origin, int headLines) {
    boolean isMoved = headLines > 0 || origin.lineOffset() != 0 || origin.columnOffset() != 0;
    if (isMoved) {
      realm.agent().heedOffsets();
    }
    CharSequence placed =
        isMoved || origin.importer() != null ? new PlacedText(text, origin, headLines) : text;
    // An importer belongs to one agent, which the engine's shared code must not keep alive.
    Source source =
        Source.newBuilder(JavaScriptLanguage.ID, placed, origin.name())
            .mimeType(JavaScriptLanguage.APPLICATION_MIME_TYPE)
            .cached(origin.importer() == null)
            .build();
    return source.isCached() ? SharedCode.of(realm.js()).script(source) : source;
  }

  /** Returns the value of its last statement. */
  public Object run(Realm realm) {
    return run(realm.js());
  }

  Object run(JSRealm js) {
    return JSFunction.call(
        JSArguments.createZeroArg(js.getGlobalObject(), JSFunction.create(js, code)));
  }
}
