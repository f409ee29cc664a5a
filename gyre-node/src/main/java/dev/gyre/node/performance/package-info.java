@Builtin(
    modules = {"perf_hooks"},
    globals = {
      @Global(
          file = "perf_hooks",
          names =
              "Performance PerformanceEntry PerformanceMark PerformanceMeasure "
                  + "PerformanceObserver PerformanceObserverEntryList PerformanceResourceTiming"),
      @Global(file = "perf_hooks", names = "performance", enumerable = true)
    })
package dev.gyre.node.performance;

import dev.gyre.glue.Builtin;
import dev.gyre.glue.Builtin.Global;
