package dev.gyre.node.engine.realm;

import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.LexicalContext;
import com.oracle.js.parser.ir.visitor.NodeVisitor;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.parser.GraalJSParserHelper;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSException;
import java.util.Map;
import java.util.TreeMap;

/** Shortens a script for a slow reader that looks only for one word and what surrounds it. */
public final class Abridger extends NodeVisitor<LexicalContext> {
  /** A shorter function may itself be what surrounds the word, as a getter is. */
  private static final int SHORTEST_CUT = 160;

  private final String code;
  private final String word;

  /** The start and the end of each function to leave out. */
  private final Map<Integer, Integer> cuts = new TreeMap<>();

  private Abridger(String code, String word) {
    super(new LexicalContext());
    this.code = code;
    this.word = word;
  }

  /** Empties the functions that do not mention {@code word}. Code that does not parse is kept. */
  public static String abridge(Realm realm, String code, String word) {
    JSContext context = realm.js().getContext();
    // The wrapper allows a top-level return.
    String wrapped = "(()=>{" + (code.startsWith("#!") ? "//" : "") + code + "\n})";
    Source source = Source.newBuilder(JavaScriptLanguage.ID, wrapped, "abridged").build();
    Abridger abridger = new Abridger(wrapped, word);
    try {
      GraalJSParserHelper.parseScript(context, source, context.getParserOptions()).accept(abridger);
    } catch (JSException malformed) {
      return code;
    }
    String remainder = abridger.remainder();
    return remainder.substring(remainder.indexOf('{') + 1, remainder.lastIndexOf('}'));
  }

  @Override
  public boolean enterFunctionNode(FunctionNode function) {
    if (function.isProgram() || function.isArrow() || function.isMethod()) {
      return true;
    }
    String text = code.substring(function.getStart(), function.getFinish());
    if (text.contains(word) || !text.startsWith("function") || !text.endsWith("}")) {
      return true;
    }
    if (text.length() >= SHORTEST_CUT) {
      cuts.put(function.getStart(), function.getFinish());
    }
    return false;
  }

  private String remainder() {
    StringBuilder kept = new StringBuilder();
    int from = 0;
    for (Map.Entry<Integer, Integer> cut : cuts.entrySet()) {
      kept.append(code, from, cut.getKey()).append("function(){}");
      from = cut.getValue();
    }
    return kept.append(code, from, code.length()).toString();
  }
}
