import { once } from 'node:events';
import { connect } from 'node:net';
import { residentMebibytes } from '../harness/machine.mjs';
import { program, withScripts } from '../harness/processes.mjs';
import { turns } from '../harness/runtimes.mjs';

/** @import { Socket } from 'node:net' */
/** @import { Running } from '../harness/processes.mjs' */
/** @import { Results } from '../harness/results.mjs' */

/** Fewer than the server's backlog, so that no connection has to try twice. */
const OPENED_AT_ONCE = 100;

/** @param {Socket} socket @param {string} event */
const soon = (socket, event) => once(socket, event, { signal: AbortSignal.timeout(60_000) });

/** @param {Socket} socket @param {number} index */
async function echo(socket, index) {
  const byte = Buffer.of(index % 256);
  socket.write(byte);
  const [reply] = await soon(socket, 'data');
  if (!byte.equals(reply)) throw new Error(`connection ${index} gave a wrong echo`);
}

/** @param {Running} server @param {number} count @param {Results} results */
async function holdConnections(server, count, results) {
  const { port } = await server.read();
  /** @type {Socket[]} */
  const sockets = [];
  try {
    while (sockets.length < count) {
      const opened = Array.from({ length: OPENED_AT_ONCE }, () => connect(port, '127.0.0.1'));
      sockets.push(...opened);
      await Promise.all(opened.map(echo));
    }
    await Promise.all(sockets.map(echo));
    const { open } = await server.ask('open');
    if (open !== count) throw new Error(`${server.runtime.name} held ${open} of ${count}`);
    const { runtime, pid } = server;
    const resident = residentMebibytes(pid);
    results.add({ work: 'connections held', unit: 'count', better: 'higher' }, runtime, open);
    results.add({ work: 'resident with them', unit: 'MiB', better: 'lower' }, runtime, resident);
  } finally {
    // A reset leaves no port in TIME_WAIT for the next round to run short of.
    for (const socket of sockets) if (!socket.destroyed) socket.resetAndDestroy();
  }
}

/** @param {Running} script @param {string} queue @param {number[]} sizes @param {Results} results */
async function costPerCallback(script, queue, sizes, results) {
  for (const size of sizes) {
    const { nsPerOp } = await script.read();
    const work = `${queue}, ${size.toLocaleString('en')} queued`;
    results.add({ work, unit: 'ns each', better: 'lower' }, script.runtime, nsPerOp);
  }
}

/** @type {import('../harness/plan.js').Suite} */
export const scale = {
  seconds: 220,
  async measure({ runtimes, rounds, smoke }, results) {
    const sizes = smoke ? [100, 1000] : [100_000, 1_000_000, 10_000_000];
    for (const runtime of turns(runtimes, rounds)) {
      for (const queue of ['immediate', 'timer']) {
        await withScripts((start) =>
          costPerCallback(
            start(runtime, program('depth.js'), [queue, ...sizes]),
            queue,
            sizes,
            results,
          ),
        );
      }
      await withScripts((start) =>
        holdConnections(start(runtime, program('echo.js'), []), smoke ? 200 : 10_000, results),
      );
    }
  },
};
