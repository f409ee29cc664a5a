@Builtin(
    modules = {"url"},
    globals = {
      @Global(file = "url-class", names = "URL"),
      @Global(file = "pattern", names = "URLPattern"),
      @Global(file = "search-params", names = "URLSearchParams")
    })
@NullMarked
package dev.gyre.node.url;

import dev.gyre.glue.Builtin;
import dev.gyre.glue.Builtin.Global;
import org.jspecify.annotations.NullMarked;
