package dev.gyre.node.engine.realm;

import com.oracle.js.parser.ir.Module.ExportEntry;
import com.oracle.js.parser.ir.Module.ImportEntry;
import com.oracle.js.parser.ir.Module.ImportPhase;
import com.oracle.js.parser.ir.Module.ModuleRequest;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.AbstractModuleRecord;
import com.oracle.truffle.js.runtime.objects.ExportResolution;
import com.oracle.truffle.js.runtime.objects.JSModuleRecord;
import com.oracle.truffle.js.runtime.objects.SyntheticModuleRecord;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a module takes from one of those that it requests.
 *
 * @param all whether it takes the whole namespace, as a star does
 */
record ImportedNames(List<TruffleString> names, boolean all) {
  private static final TruffleString STAR = com.oracle.js.parser.ir.Module.STAR_NAME;

  static ImportedNames of(JSModuleRecord importer, ModuleRequest request) {
    List<TruffleString> names = new ArrayList<>();
    for (ImportEntry entry : importer.getModule().getImportEntries()) {
      if (entry.getModuleRequest().specifier().equals(request.specifier())
          && entry.getModuleRequest().phase() != ImportPhase.Source) {
        names.add(entry.getImportName());
      }
    }
    List<ExportEntry> passedOn = new ArrayList<>(importer.getModule().getIndirectExportEntries());
    passedOn.addAll(importer.getModule().getStarExportEntries());
    for (ExportEntry entry : passedOn) {
      if (entry.getModuleRequest().specifier().equals(request.specifier())) {
        names.add(entry.getImportName());
      }
    }
    return new ImportedNames(names, names.removeIf(STAR::equals));
  }

  /** Throws for the first import that has no export. The engine's own error does not say where. */
  static void checkGraph(JSModuleRecord root) {
    check(root, new HashSet<>());
  }

  private static void check(JSModuleRecord importer, Set<JSModuleRecord> seen) {
    if (!seen.add(importer)) {
      return;
    }
    for (ModuleRequest request : importer.getRequestedModules()) {
      AbstractModuleRecord exporter = importer.getImportedModule(request);
      if (exporter instanceof JSModuleRecord parsed) {
        check(parsed, seen);
      }
      for (TruffleString name : of(importer, request).names()) {
        ExportResolution found = exporter.resolveExport(name);
        if (found.isNull() || found.isAmbiguous()) {
          String message =
              explain(exporter, found)
                  .formatted(
                      request.specifier(),
                      name,
                      asPattern(importer.getSource(), request.specifier() + ""));
          throw placed(message, importer.getSource(), request.specifier() + "", name + "");
        }
      }
    }
  }

  private static String explain(AbstractModuleRecord exporter, ExportResolution found) {
    if (found.isAmbiguous()) {
      return "The requested module '%s' contains conflicting star exports for name '%s'";
    } else if (exporter instanceof SyntheticModuleRecord
        && exporter.getExportedNames().contains(Strings.fromJavaString("module.exports"))) {
      return "Named export '%2$s' not found. The requested module '%1$s' is a CommonJS module,"
          + " which may not support all module.exports as named exports.\nCommonJS modules can"
          + " always be imported via the default export, for example using:\n\n"
          + "import pkg from '%1$s';\n%3$s";
    }
    return "The requested module '%s' does not provide an export named '%s'";
  }

  /** Returns the declaration that takes from {@code pkg} what an import on one line names. */
  private static String asPattern(Source source, String specifier) {
    Matcher names =
        Pattern.compile("(\\{[^{}\n]*})\\s*from\\s*." + Pattern.quote(specifier))
            .matcher(source.getCharacters());
    return names.find()
        ? "const " + names.group(1).replaceAll("\\s+as\\s+", ": ") + " = pkg;\n"
        : "";
  }

  /** The parser keeps no positions for imports, so this looks for the name before its specifier. */
  private static JSException placed(String message, Source source, String specifier, String name) {
    String code = source.getCharacters().toString();
    int from = Math.max(code.indexOf("'" + specifier + "'"), code.indexOf('"' + specifier + '"'));
    int statement = Math.max(code.lastIndexOf("import", from), code.lastIndexOf("export", from));
    int at = code.indexOf(name, statement + "import".length());
    int position = at >= 0 && at < from ? at : Math.max(0, from);
    return JSException.create(
        JSErrorType.SyntaxError, message, source.createSection(position, 0), false);
  }
}
