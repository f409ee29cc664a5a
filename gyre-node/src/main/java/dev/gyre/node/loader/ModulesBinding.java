package dev.gyre.node.loader;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.engine.realm.Abridger;
import dev.gyre.node.engine.realm.EsModule;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.url.Percent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What only ES modules need: URLs, and the engine's module records. */
@Binding("loader/modules")
final class ModulesBinding {
  private final Host host;
  private final LoaderBinding loader;

  ModulesBinding(Host host) {
    this.host = host;
    loader = host.binding(LoaderBinding.class);
  }

  private ImportResolver imports(boolean isMain) {
    return new ImportResolver(loader.disk, loader.packages, loader.rules("import", isMain));
  }

  @Js
  String resolve(String specifier, String parentUrl) {
    return loader.step(() -> imports(false).resolve(specifier, parentUrl));
  }

  @Js
  String resolveMain(String url) {
    return loader.step(() -> imports(true).resolve(url, url));
  }

  /** Returns the path of the package.json that a specifier leads to. */
  @Js
  @Nullable String manifestFor(String specifier, String parentUrl) {
    Manifest found = loader.step(() -> imports(false).manifestFor(specifier, parentUrl));
    return found == null ? null : found.file().toString();
  }

  /** Makes a module that only `import source` can use. */
  @Js
  EsModule sourceOnly(String url, Object source) {
    return EsModule.sourceOnly(host.realm(), url, source);
  }

  @Js
  String toPath(String fileUrl) {
    return loader.step(() -> imports(false).parse(fileUrl).pathname());
  }

  @Js
  String toUrl(String path) {
    return loader.step(() -> FileUrl.of(loader.disk.path(path)).href());
  }

  /** Undoes percent-encoding, and leaves a stray percent sign alone. */
  @Js
  static String decode(String text) {
    return Percent.decode(text);
  }

  @Js
  EsModule parse(String code, String url, @Ts("(meta: object) => void") Object fillMeta) {
    return loader.parse(code, text -> EsModule.parse(host.realm(), text, url, fillMeta));
  }

  /** Makes a module whose exports are given with {@link #set}. */
  @Js
  EsModule facade(String url, List<String> names, @Ts("AnyFunction") Object evaluate) {
    return EsModule.facade(host.realm(), url, names, evaluate);
  }

  @Js
  static void set(EsModule facade, String name, Object value) {
    facade.set(name, value);
  }

  @Js
  static void supply(EsModule module, int requestIndex, EsModule dependency) {
    module.supply(requestIndex, dependency);
  }

  @Js
  static @Ts("ImportRequest[]") Object requests(EsModule module) {
    return module.requests();
  }

  @Js
  void link(EsModule module) {
    host.load(
        () -> {
          module.link();
          return module;
        });
  }

  @Js
  static @Ts("Promise<void>") Object evaluate(EsModule module) {
    return module.evaluate();
  }

  @Js
  static void evaluateNow(EsModule module) {
    module.evaluateNow();
  }

  @Js
  static @Ts("Record<string, unknown>") Object namespace(EsModule module) {
    return module.namespace();
  }

  @Js
  static boolean hasTopLevelAwait(EsModule module) {
    return module.hasTopLevelAwait();
  }

  @Js
  static boolean isRunning(EsModule module) {
    return module.isRunning();
  }

  @Js
  static boolean isAwaiting(EsModule module) {
    return module.isAwaiting();
  }

  @Js
  static String showAwait(EsModule module) {
    return module.showAwait();
  }

  /** Empties the functions of a script that do not mention a word. */
  @Js
  String abridge(String code, String word) {
    return host.load(() -> Abridger.abridge(host.realm(), code, word));
  }

  @Js
  void runPromiseJobs() {
    host.loop().runPromiseJobs();
  }
}
