# Each bad input has Node's code, and repeating it adds no descriptor, thread, child or handle.
cat >bad.js <<'JS'
const { spawn } = require('child_process');
const { once } = require('events');
const fs = require('fs');
const https = require('https');
const net = require('net');
const { Worker } = require('worker_threads');
const { issue } = require(process.argv[2]);

async function served(server, use) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return use(server.address().port).finally(() => once(server.close(), 'close'));
}
const identity = issue('localhost', null, { names: ['127.0.0.1'] });
const cutOff = (socket) =>
  socket.once('data', () => socket.end('HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nabc'));
const work = (code) => new Worker(code, { eval: true });
fs.writeFileSync('corrupt.wasm', '\0asm\x01\0\0\0\x01\xff');
fs.writeFileSync('corrupt.mjs', 'export {');

const inputs = {
  certificate: () =>
    served(https.createServer({ key: identity.key, cert: identity.cert }), (port) =>
      fetch(`https://127.0.0.1:${port}`)),
  body: () =>
    served(net.createServer(cutOff), async (port) => (await fetch(`http://127.0.0.1:${port}`)).text()),
  program: () => once(spawn('no-such-program'), 'close'),
  wasm: () => WebAssembly.compile(fs.readFileSync('corrupt.wasm')),
  module: () => import('./corrupt.mjs'),
  'worker that throws': () => once(work('require("net").createServer().listen(0); require("./no")'), 'exit'),
  'worker that never ends': async () => {
    const worker = work('require("net").createServer().listen(0, () => { require("worker_threads").parentPort.postMessage(0); for (;;); })');
    await once(worker, 'message');
    return `exit ${await worker.terminate()}`;
  },
};

const read = (file) => { try { return fs.readFileSync(file, 'utf8'); } catch { return ''; } };
function census() {
  const tasks = fs.readdirSync('/proc/self/task').map((id) => `/proc/self/task/${id}`);
  return [
    fs.readdirSync('/proc/self/fd').length,
    // The JVM's own threads and the pool's come and go, within their limits.
    tasks.filter((task) => /^(gyre-(loop|child)|Worker)/.test(read(`${task}/comm`))).length,
    tasks.map((task) => read(`${task}/children`)).join('').length,
    process.getActiveResourcesInfo().filter((name) => /TCP|Process|Port/.test(name)).length,
  ];
}

const outcomeOf = (run) => run().catch((error) => error.cause?.code ?? error.code ?? error.name);
const pause = () => require('timers/promises').setTimeout(20);
(async () => {
  for (const [name, run] of Object.entries(inputs)) {
    const outcome = await outcomeOf(run);
    // Whatever is opened once for all is open now. A leak of one a run stands out of the next three.
    await pause();
    const [fds, threads] = census();
    for (let i = 0; i < 3; i++) await outcomeOf(run);
    const isClean = () => census().every((count, at) => count <= [fds, threads, 0, 0][at]);
    for (let tries = 0; tries < 500 && !isClean(); tries++) await pause();
    console.log(`${name}: ${outcome}, ${isClean() ? 'nothing left' : [fds, threads, census()]}`);
  }
})();
JS
"$GYRE" bad.js "${TESTS:-${GYRE%/*}}/gyre-node/src/test/js/tls/certificates"
#> certificate: DEPTH_ZERO_SELF_SIGNED_CERT, nothing left
#> body: UND_ERR_SOCKET, nothing left
#> program: ENOENT, nothing left
#> wasm: CompileError, nothing left
#> module: SyntaxError, nothing left
#> worker that throws: MODULE_NOT_FOUND, nothing left
#> worker that never ends: exit 1, nothing left
