package dev.gyre.node.engine.realm;

import static java.util.Objects.requireNonNull;

import com.oracle.js.parser.ir.Module.ImportPhase;
import com.oracle.js.parser.ir.Module.ModuleRequest;
import com.oracle.truffle.js.runtime.ImportModuleDynamicallyCallback;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.ScriptOrModule;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hands {@code import()} to the loader. GraalJS has one callback for all the realms of an engine,
 * so each realm keeps its own loader.
 */
public final class ImportCalls implements ImportModuleDynamicallyCallback {
  private ImportCalls() {}

  /**
   * Has a realm's {@code import()} calls go to the loader.
   *
   * @param loader takes the specifier, the name of the calling source, the attributes and whether
   *     only the source is wanted, and returns a promise
   */
  public static void sendTo(Realm realm, NativeFunction loader) {
    realm.importer = loader;
    realm.js().getContext().setImportModuleDynamicallyCallback(new ImportCalls());
  }

  @Override
  public JSDynamicObject importModuleDynamically(
      JSRealm realm, @Nullable ScriptOrModule referrer, ModuleRequest request) {
    PlacedText text = referrer == null ? null : PlacedText.of(referrer.getSource());
    NativeFunction own = text == null ? null : text.origin().importer();
    NativeFunction loader =
        own != null ? own : requireNonNull(Surroundings.of(realm).realm().importer);
    Object name = Values.toJs(realm, referrer == null ? "[eval]" : referrer.getSource().getName());
    Object attributes = Values.toJs(realm, attributesOf(request));
    return (JSDynamicObject)
        Values.toJs(
            realm,
            loader.call(
                Arguments.of(
                    realm,
                    request.specifier(),
                    name,
                    attributes,
                    request.phase() == ImportPhase.Source)));
  }

  static Map<String, Object> attributesOf(ModuleRequest request) {
    Map<String, Object> attributes = new LinkedHashMap<>();
    request.attributes().forEach((key, value) -> attributes.put(key.toString(), value));
    return attributes;
  }
}
