@Builtin(modules = {"events"})
package dev.gyre.node.events;

import dev.gyre.glue.Builtin;
