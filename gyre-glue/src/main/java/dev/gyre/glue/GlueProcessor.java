package dev.gyre.glue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Filer;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Writes a glue class for each binding, one catalog, and {@code bindings.d.ts}. */
@SupportedAnnotationTypes("dev.gyre.glue.*")
public final class GlueProcessor extends AbstractProcessor {
  public GlueProcessor() {}

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    List<? extends Element> declared =
        round.getElementsAnnotatedWithAny(Set.of(Binding.class, Builtin.class)).stream()
            .sorted(Comparator.comparing(Element::toString))
            .toList();
    try {
      if (!declared.isEmpty()) {
        generate(declared, processingEnv.getFiler());
      }
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
    return false;
  }

  private void generate(List<? extends Element> declared, Filer filer) throws IOException {
    Catalog catalog = new Catalog();
    StringBuilder types = new StringBuilder("interface Bindings {\n");
    for (Element element : declared) {
      if (element instanceof PackageElement folder) {
        catalog.add(folder);
      } else {
        BindingGlue glue = new BindingGlue(processingEnv, (TypeElement) element);
        write(filer.createSourceFile(element + "Glue"), glue.source());
        types.append(glue.typeScript());
        catalog.add(glue);
      }
    }
    write(filer.createSourceFile(Catalog.ROOT + "kernel.Catalog"), catalog.source());
    write(filer.createResource(StandardLocation.SOURCE_OUTPUT, "", "bindings.d.ts"), types + "}\n");
  }

  private static void write(FileObject file, String text) throws IOException {
    try (Writer writer = file.openWriter()) {
      writer.write(text);
    }
  }
}
