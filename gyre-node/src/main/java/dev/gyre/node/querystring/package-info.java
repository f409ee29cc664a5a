@Builtin(modules = {"querystring"})
package dev.gyre.node.querystring;

import dev.gyre.glue.Builtin;
