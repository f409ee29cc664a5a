package dev.gyre.node.vm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.engine.realm.EsModule;
import dev.gyre.node.engine.realm.ImportCalls;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.engine.realm.NativeFunction;
import dev.gyre.node.engine.realm.Origin;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Script;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Thrown;
import dev.gyre.node.kernel.Host;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Makes realms, and runs scripts in them. A realm that is undefined is the program's own. */
@Binding("vm")
final class VmBinding {
  /** An {@link Origin}, as JavaScript gives it. */
  record Source(
      String filename,
      int lineOffset,
      int columnOffset,
      @Nullable @Ts("AnyFunction") Object importer) {}

  private static final List<String> PARAMETERS = List.of("exports", "require", "module", "binding");

  private final Host host;

  VmBinding(Host host) {
    this.host = host;
  }

  @Js
  Realm newRealm(boolean hasOwnJobs, @Ts("AnyFunction") Object importer) {
    Realm realm = host.realm().agent().newRealm(hasOwnJobs);
    ImportCalls.sendTo(realm, toImporter(importer));
    return realm;
  }

  /** Compiles one of Gyre's own files for a new realm. */
  @Js
  @Ts("BuiltinBody")
  static Object compileBuiltin(Realm realm, String id) {
    String text = requireNonNull(realm.resource("/dev/gyre/node/" + id + ".js"), id);
    return realm.compileFunction(text, "node:internal/" + id, PARAMETERS);
  }

  @Js
  static void contextify(Realm realm, @Ts("object") Object object) {
    realm.contextify(object);
  }

  @Js
  @Ts("object")
  static Object globalOf(Realm realm) {
    return realm.global();
  }

  @Js
  int realmCount() {
    return host.realm().agent().realmCount();
  }

  @Js
  Script compile(String code, Source source) {
    return host.load(() -> new Script(host.realm(), code, originOf(source)));
  }

  @Js
  @Ts("AnyFunction")
  Object compileFunction(
      @Nullable Realm realm,
      String body,
      List<String> parameters,
      List<Object> scopes,
      Source source) {
    return host.load(
        () -> Script.function(orOwn(realm), body, parameters, scopes, originOf(source)));
  }

  @Js
  EsModule parseModule(
      @Nullable Realm realm,
      String code,
      Source source,
      @Ts("(meta: object) => void") Object fillMeta) {
    return host.load(() -> EsModule.parse(orOwn(realm), code, originOf(source), fillMeta));
  }

  @Js
  EsModule facade(
      @Nullable Realm realm,
      String name,
      List<String> exports,
      @Ts("AnyFunction") Object evaluate) {
    return EsModule.facade(orOwn(realm), name, exports, evaluate);
  }

  @Js
  static boolean hasRun(EsModule module) {
    return module.hasRun();
  }

  /** Returns what a module's graph threw, if it did. */
  @Js
  static List<Object> thrownBy(EsModule module) {
    Thrown thrown = module.failure();
    return thrown == null ? List.of() : List.of(thrown.value());
  }

  /** Runs a module's graph as {@link #run} does a script, and returns the promise of its end. */
  @Js
  @Ts("Promise<void>")
  Object evaluate(EsModule module, @Nullable Realm realm, long timeout, boolean breakOnSigint) {
    return limited(module::evaluate, orOwn(realm), timeout, breakOnSigint);
  }

  /** A timeout of 0 is none. */
  @Js
  Object run(Script script, @Nullable Realm given, long timeout, boolean breakOnSigint) {
    Realm realm = orOwn(given);
    return limited(() -> script.run(realm), realm, timeout, breakOnSigint);
  }

  private Object limited(Supplier<Object> code, Realm realm, long timeout, boolean breakOnSigint) {
    Supplier<Object> work =
        () -> {
          Object result = code.get();
          realm.runOwnJobs();
          return result;
        };
    if (timeout == 0 && !breakOnSigint) {
      return work.get();
    }
    Cutoff cutoff = new Cutoff(realm.agent());
    Runnable restoreSigint =
        breakOnSigint
            ? host.machine().process().hear("SIGINT", () -> cutoff.cut(Cutoff.Cause.SIGINT))
            : () -> {};
    if (timeout > 0) {
      cutoff.setTimeout(timeout, host.loop().clock(), host.machine().keepsRealTime());
    }
    try {
      Object result = cutoff.run(work);
      if (result == Cutoff.Cause.TIMEOUT) {
        throw failure("TIMEOUT", "timed out after " + timeout + "ms");
      } else if (result == Cutoff.Cause.SIGINT) {
        throw failure("INTERRUPTED", "was interrupted by `SIGINT`");
      }
      return result;
    } finally {
      restoreSigint.run();
    }
  }

  private static JsError failure(String code, String what) {
    return new JsError(JsError.Type.ERROR, "Script execution " + what)
        .with("code", "ERR_SCRIPT_EXECUTION_" + code);
  }

  @Js
  static @Nullable Site siteOf(Object error) {
    return Site.ofError(error);
  }

  /**
   * Stands for compiled code, which the engine cannot save: it only tells one text from another.
   */
  @Js
  static byte[] fingerprint(String code) {
    CRC32 sum = new CRC32();
    sum.update(code.getBytes(UTF_8));
    return ByteBuffer.allocate(16).putLong(code.length()).putLong(sum.getValue()).array();
  }

  private Realm orOwn(@Nullable Realm realm) {
    return realm != null ? realm : host.realm();
  }

  private Origin originOf(Source source) {
    NativeFunction importer = source.importer == null ? null : toImporter(source.importer);
    return new Origin(source.filename, source.lineOffset, source.columnOffset, importer);
  }

  private NativeFunction toImporter(Object function) {
    return args -> host.realm().call(function, null, args.value(0), args.value(2), args.value(3));
  }
}
