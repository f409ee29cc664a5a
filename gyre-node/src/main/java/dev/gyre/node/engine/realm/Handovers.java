package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Remembers where the program handed a function to an emitter or a stream. Those call it from work
 * that some other line set off, so the loop cannot tell.
 */
final class Handovers {
  /** The built-ins' functions that keep a callback, to call it once. */
  static final Set<String> KEEPERS =
      Set.of("write", "end", "send", "question", "pipeline", "finished", "exec", "execFile");

  private static final HiddenKey ENTRIES = new HiddenKey("Handovers");

  /** One function may listen to any number of emitters, and must not grow with them. */
  private static final int MOST_ENTRIES = 16;

  private enum Taker {
    EMITTER,
    EVENT_TARGET,
    KEEPER
  }

  private record Entry(Taker taker, WeakReference<Object> owner, Probe.Handover handover) {}

  private record Entries(List<Entry> newestFirst) {}

  /** The arguments of each {@code emit} that is under way, innermost first. */
  private final ArrayDeque<Object[]> emits = new ArrayDeque<>();

  private final ProbedCode code;
  private final Probe.Listener listener;

  Handovers(ProbedCode code, Probe.Listener listener) {
    this.code = code;
    this.listener = listener;
  }

  /** Hears {@code subscribe(emitter, name, entry)}. The entry of a {@code once} is a stand-in. */
  void subscribing(Object[] call) {
    if (Arguments.at(call, 2) instanceof JSFunctionObject entry) {
      Object inner = Purposes.dataProperty(entry, "listener");
      Object function = inner instanceof JSFunctionObject ? inner : entry;
      add(function, Taker.EMITTER, Arguments.at(call, 0), nameOf(Arguments.at(call, 1)));
    }
  }

  /** Hears {@code addEventListener(type, callback)}. */
  void listening(Object[] call) {
    Object target = JSArguments.getThisObject(call);
    add(Arguments.at(call, 1), Taker.EVENT_TARGET, target, nameOf(Arguments.at(call, 0)));
  }

  /** Hears one of the {@link #KEEPERS}, whose callback comes last. */
  void keeping(Object[] call) {
    int count = JSArguments.getUserArgumentCount(call);
    if (count > 0) {
      add(Arguments.at(call, count - 1), Taker.KEEPER, call, "");
    }
  }

  void emitting(Object[] call) {
    emits.push(call);
  }

  void emitted() {
    emits.poll();
  }

  private void add(Object value, Taker taker, Object owner, String event) {
    JSFunctionObject function = Purposes.unbound(value);
    boolean isOwn = function != null && code.function(Purposes.rootOf(function)) != null;
    Object mark = isOwn ? listener.markCall() : null;
    if (function == null || mark == null) {
      return;
    }
    Entry entry = new Entry(taker, new WeakReference<>(owner), new Probe.Handover(event, mark));
    if (!(JSObjectUtil.getHiddenProperty(function, ENTRIES) instanceof Entries known)) {
      JSObjectUtil.putHiddenProperty(
          function, ENTRIES, new Entries(new ArrayList<>(List.of(entry))));
      return;
    }
    List<Entry> entries = known.newestFirst();
    // One call of the program's may pass its callback down through several keepers.
    if (taker != Taker.KEEPER || entries.stream().noneMatch(old -> old.handover.mark() == mark)) {
      entries.add(0, entry);
      entries.subList(Math.min(MOST_ENTRIES, entries.size()), entries.size()).clear();
    }
  }

  /** Returns where the function that a built-in has just called was handed over, if it was. */
  Probe.@Nullable Handover take(Object[] call) {
    if (!(JSArguments.getFunctionObject(call) instanceof JSFunctionObject function
        && JSObjectUtil.getHiddenProperty(function, ENTRIES) instanceof Entries known)) {
      return null;
    }
    List<Entry> entries = known.newestFirst();
    Entry found = emits.isEmpty() ? null : listenerOf(emits.element(), entries);
    for (int at = entries.size() - 1; found == null && at >= 0; at--) {
      found = entries.get(at).taker == Taker.KEEPER ? entries.remove(at) : null;
    }
    if (found == null) {
      // Nothing here says which event is dispatched, so a function with two is left unnamed.
      List<Entry> ofTarget =
          entries.stream()
              .filter(each -> each.taker == Taker.EVENT_TARGET)
              .filter(each -> each.owner.get() == JSArguments.getThisObject(call))
              .toList();
      found = ofTarget.size() == 1 ? ofTarget.get(0) : null;
    }
    return found == null ? null : found.handover;
  }

  private static @Nullable Entry listenerOf(Object[] emit, List<Entry> entries) {
    String event = nameOf(Arguments.at(emit, 0));
    Entry ofAnother = null;
    for (Entry entry : entries) {
      if (entry.taker == Taker.EMITTER && entry.handover.event().equals(event)) {
        if (entry.owner.get() == JSArguments.getThisObject(emit)) {
          return entry;
        }
        ofAnother = entries.size() == MOST_ENTRIES ? entry : null;
      }
    }
    return ofAnother;
  }

  private static String nameOf(Object event) {
    return (Strings.isTString(event) ? event : JSRuntime.safeToString(event)).toString();
  }
}
