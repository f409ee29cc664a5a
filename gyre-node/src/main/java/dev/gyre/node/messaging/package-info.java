/** Schedules the delivery of messages between ports. */
@NullMarked
package dev.gyre.node.messaging;

import org.jspecify.annotations.NullMarked;
