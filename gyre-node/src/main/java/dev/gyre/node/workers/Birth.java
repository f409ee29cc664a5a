package dev.gyre.node.workers;

import dev.gyre.glue.Ts;
import dev.gyre.node.messaging.End;
import dev.gyre.node.messaging.Parcel;
import org.jspecify.annotations.Nullable;

/**
 * What a worker's JavaScript is given by its parent's.
 *
 * @param text a path, code or a URL, as the kind says
 * @param data holds workerData, the environment data and the resource limits
 * @param control for Gyre's own messages, both ways
 * @param port what parentPort stands for
 * @param variables null unless it shares its parent's
 */
record Birth(
    int threadId,
    String name,
    @Ts("'file' | 'eval' | 'url'") String kind,
    String text,
    boolean hasStdin,
    Parcel data,
    End control,
    End port,
    @Nullable Variables variables) {}
