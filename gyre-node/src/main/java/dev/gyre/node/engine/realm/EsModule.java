package dev.gyre.node.engine.realm;

import com.oracle.js.parser.ir.Module.ImportPhase;
import com.oracle.js.parser.ir.Module.ModuleRequest;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.runtime.ImportMetaInitializer;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.AbstractModuleRecord;
import com.oracle.truffle.js.runtime.objects.CyclicModuleRecord.Status;
import com.oracle.truffle.js.runtime.objects.ExportResolution;
import com.oracle.truffle.js.runtime.objects.JSModuleData;
import com.oracle.truffle.js.runtime.objects.JSModuleLoader;
import com.oracle.truffle.js.runtime.objects.JSModuleRecord;
import com.oracle.truffle.js.runtime.objects.SyntheticModuleRecord;
import com.oracle.truffle.js.runtime.objects.Undefined;
import com.oracle.truffle.js.runtime.util.Pair;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An ES module, or the face that another kind of module shows to importers. The loader supplies
 * every module that a graph requests; the engine then links and evaluates the graph.
 */
public final class EsModule {
  private static final JSModuleLoader ALREADY_SUPPLIED =
      (referrer, request) -> {
        throw new IllegalStateException("No module was supplied for " + request.specifier());
      };

  private static final ImportMetaInitializer ASK_THE_MODULE =
      (meta, module) ->
          JSRuntime.call(module.getHostDefined(), Undefined.instance, new Object[] {meta});

  private final JSRealm realm;
  private final AbstractModuleRecord record;

  private EsModule(JSRealm realm, AbstractModuleRecord record) {
    this.realm = realm;
    this.record = record;
  }

  /**
   * Parses a module. The realms of an engine share the result.
   *
   * @param fillMeta a JavaScript function that is given the empty {@code import.meta}
   */
  public static EsModule parse(Realm realm, String code, String url, Object fillMeta) {
    return parse(realm.js(), source(realm.js(), code, url), fillMeta);
  }

  /** Parses a module of {@code vm}'s, which has an importer of its own and so is not shared. */
  public static EsModule parse(Realm realm, String code, Origin origin, Object fillMeta) {
    Source source =
        Source.newBuilder(JavaScriptLanguage.ID, new PlacedText(code, origin, 0), origin.name())
            .mimeType(JavaScriptLanguage.MODULE_MIME_TYPE)
            .cached(false)
            .build();
    if (origin.lineOffset() != 0 || origin.columnOffset() != 0) {
      realm.agent().heedOffsets();
    }
    return parse(realm.js(), source, fillMeta);
  }

  private static EsModule parse(JSRealm js, Source source, Object fillMeta) {
    js.getContext().setImportMetaInitializer(ASK_THE_MODULE);
    JSModuleData parsed = js.getContext().getEvaluator().envParseModule(js, source);
    return new EsModule(js, new JSModuleRecord(parsed, ALREADY_SUPPLIED, fillMeta));
  }

  /**
   * Makes a module whose exports are given with {@link #set}.
   *
   * @param evaluate a JavaScript function, called where the module's body would run
   */
  public static EsModule facade(Realm realm, String url, List<String> names, Object evaluate) {
    List<TruffleString> exported = new ArrayList<>();
    for (String name : names) {
      exported.add(Strings.fromJavaString(name));
    }
    JSRealm js = realm.js();
    AbstractModuleRecord record =
        new SyntheticModuleRecord(
            js.getContext(),
            source(js, "", url),
            null,
            exported,
            self -> realm.call(evaluate, null));
    record.link(js);
    return new EsModule(js, record);
  }

  /** Makes a module for {@code import source}, which gives {@code value} and runs nothing. */
  public static EsModule sourceOnly(Realm realm, String url, Object value) {
    JSRealm js = realm.js();
    JSModuleData empty = js.getContext().getEvaluator().envParseModule(js, source(js, "", url));
    // The engine takes a source that is exported again for an export under a name of its own.
    TruffleString name = com.oracle.js.parser.ir.Module.SOURCE_IMPORT_NAME;
    var holder =
        new SyntheticModuleRecord(
            js.getContext(), empty.getSource(), null, List.of(name), self -> {});
    holder.link(js);
    holder.setSyntheticModuleExport(name, value);
    return new EsModule(
        js,
        new JSModuleRecord(empty, ALREADY_SUPPLIED) {
          @Override
          public ExportResolution resolveExport(
              TruffleString wanted, Set<Pair<? extends AbstractModuleRecord, TruffleString>> seen) {
            return holder.resolveExport(wanted, seen);
          }

          @Override
          public Object getModuleSource() {
            return value;
          }
        });
  }

  private static Source source(JSRealm js, String code, String url) {
    return SharedCode.of(js).source(code, url, JavaScriptLanguage.MODULE_MIME_TYPE);
  }

  /** Sets an export of a facade. */
  public void set(String name, Object value) {
    ((SyntheticModuleRecord) record).setSyntheticModuleExport(Strings.fromJavaString(name), value);
  }

  /**
   * Describes what a parsed module imports: for each request its specifier, its attributes, the
   * names that it takes, whether it wants only the source, and whether it takes them all.
   */
  public List<Map<String, Object>> requests() {
    List<Map<String, Object>> requests = new ArrayList<>();
    for (ModuleRequest request : parsed().getRequestedModules()) {
      ImportedNames taken = ImportedNames.of(parsed(), request);
      requests.add(
          Map.of(
              "specifier", request.specifier(),
              "attributes", ImportCalls.attributesOf(request),
              "names", taken.names(),
              "isSource", request.phase() == ImportPhase.Source,
              "all", taken.all()));
    }
    return requests;
  }

  /** Answers the request at {@code index} of {@link #requests}. */
  public void supply(int index, EsModule dependency) {
    parsed().addLoadedModule(realm, parsed().getRequestedModules().get(index), dependency.record);
  }

  /** Binds the imports of this module's graph, all of whose requests must have been answered. */
  public void link() {
    record.loadRequestedModulesSync(realm, Undefined.instance);
    try {
      record.link(realm);
    } catch (JSException unplaced) {
      ImportedNames.checkGraph(parsed());
      throw unplaced;
    }
  }

  /** Runs the graph, and returns the promise of its end. */
  public Object evaluate() {
    return record.evaluate(realm);
  }

  /** Runs a graph that has no top-level await, and throws what it throws. */
  public void evaluateNow() {
    record.evaluateSync(realm);
  }

  public Object namespace() {
    return record.getModuleNamespace(ImportPhase.Evaluation);
  }

  public boolean hasTopLevelAwait() {
    return parsed().hasTLA();
  }

  /** Tells whether this module's body, or that of one that it imports, is on the stack. */
  public boolean isRunning() {
    return record.getStatus() == Status.Evaluating;
  }

  /** Tells whether this module's own body is stopped at an await. */
  public boolean isAwaiting() {
    return record.getStatus() == Status.EvaluatingAsync
        && parsed().getPendingAsyncDependencies() == 0;
  }

  /** Returns ":LINE" of the await that it is stopped at, and under that the line, marked. */
  public String showAwait() {
    SourceSection await = Awaits.pendingIn(parsed());
    if (await == null || !await.isAvailable()) {
      return "";
    }
    String line = await.getSource().getCharacters(await.getStartLine()).toString();
    String indent = line.substring(0, await.getStartColumn() - 1).replaceAll("[^\t]", " ");
    return ":" + await.getStartLine() + "\n" + line + "\n" + indent + "^\n";
  }

  /** Tells whether a parsed module's body has ended, or is stopped at an await. */
  public boolean hasRun() {
    return record.getStatus() == Status.Evaluated || record.getStatus() == Status.EvaluatingAsync;
  }

  /** Returns what a parsed module's graph threw, or null. */
  public @Nullable Thrown failure() {
    return parsed().getEvaluationError() instanceof RuntimeException thrown
        ? Thrown.of(thrown)
        : null;
  }

  private JSModuleRecord parsed() {
    return (JSModuleRecord) record;
  }
}
