package dev.gyre.trace.record;

import dev.gyre.node.engine.realm.Probe;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.host.Program;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Trace;
import dev.gyre.trace.Trace.Place;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The program's own sources, numbered as they first run. */
final class Sources {
  private final Path cwd;
  private final List<Trace.Source> all = new ArrayList<>();
  private final Map<Probe.Script, Integer> numbers = new HashMap<>();
  private final Map<String, Integer> byName = new HashMap<>();
  private final Map<String, Integer> namesakes = new HashMap<>();
  private final IdentityHashMap<Probe.Code, Callback.Function> functions = new IdentityHashMap<>();

  Sources(Path cwd) {
    this.cwd = cwd;
  }

  List<Trace.Source> all() {
    return all;
  }

  Callback.Function function(Probe.Code code) {
    Callback.Function known = functions.get(code);
    if (known == null) {
      String unnamed = code.topLevel() ? "(top level)" : "(anonymous)";
      Place place = new Place(number(code.script()), code.line());
      String name = code.name().isEmpty() ? unnamed : code.name();
      known = new Callback.Function(name, place, code.start(), code.end());
      functions.put(code, known);
    }
    return known;
  }

  int number(Probe.Script script) {
    return numbers.computeIfAbsent(
        script,
        first -> {
          String name = shorten(script.name());
          int count = namesakes.merge(name, 1, Integer::sum);
          all.add(new Trace.Source(count == 1 ? name : name + " (" + count + ")", script.text()));
          byName.put(script.name(), all.size() - 1);
          return all.size() - 1;
        });
  }

  /** Returns null if the site is in no source that ran. */
  @Nullable Place place(@Nullable Site site) {
    Integer number = site == null ? null : byName.get(site.file());
    return site == null || number == null ? null : new Place(number, site.line());
  }

  String nameOf(Program.Entry entry) {
    if (entry instanceof Program.File file) {
      return shorten(file.path().replaceFirst("^\\./", ""));
    } else if (entry instanceof Program.Hosted) {
      return "[embedded]";
    } else if (entry instanceof Program.Tests) {
      return "[test]";
    }
    return entry instanceof Program.Eval ? "[eval]" : "[stdin]";
  }

  /** As {@link #shorten}, for the files in a sentence. */
  String shortenIn(String text) {
    return cwd.getParent() == null ? text : text.replace(cwd + "/", "");
  }

  /** Names a file from the working directory, since a trace may be passed on to others. */
  String shorten(String name) {
    try {
      // The URL of code from the command line has brackets, which URI refuses.
      String url = name.replace("[", "%5B").replace("]", "%5D");
      Path path = cwd.resolve(name.startsWith("file:///") ? URI.create(url).getPath() : name);
      String relative = cwd.relativize(path).toString();
      boolean fromRoot = name.startsWith("/") || name.startsWith("file:///");
      return !fromRoot ? name : relative.isEmpty() ? "." : relative;
    } catch (IllegalArgumentException notAPath) {
      return name;
    }
  }
}
