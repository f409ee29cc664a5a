# The tests that run a forked Gyre as a further loop must pass with real processes too.
tests=${GYRE%/*}/gyre-node/src/test/js/child
"$GYRE" "$tests/fork.test.js"
#> 8 passed, 0 failed
"$GYRE" "$tests/sync.test.js"
#> 6 passed, 0 failed

# A server and then a connection go to a child, which the server goes on counting.
cat >pass.js <<'JS'
const net = require('net');
const { text } = require('stream/consumers');
if (process.send) {
  process.on('message', (kind, handle) => {
    if (kind === 'socket') handle.once('data', () => handle.end(`socket ${handle.remotePort > 0}`));
    else handle.on('connection', (socket) => handle.close() && socket.end('server'));
    process.send('ready');
  });
} else {
  const child = require('child_process').fork(__filename);
  const hand = (kind, handle) => new Promise((done) => child.once('message', done).send(kind, handle));
  const dial = (port) => net.connect(port, '127.0.0.1');
  const first = net.createServer().listen(0, '127.0.0.1', async () => {
    const { port } = first.address();
    await hand('server', first);
    first.close();
    console.log(await text(dial(port)));
    const second = net.createServer(async (socket) => {
      await hand('socket', socket);
      second.getConnections((error, count) => {
        console.log(count);
        second.close(() => child.disconnect());
        client.write('go');
        text(client).then(console.log);
      });
    });
    let client;
    second.listen(0, '127.0.0.1', () => (client = dial(second.address().port)));
  });
}
JS
"$GYRE" pass.js
#> server
#> 1
#> socket true

# Children leave no descriptor behind, and one that is unref'd outlives the command.
"$GYRE" -e '
const open = () => fs.readdirSync("/proc/self/fd").length;
const round = async () => {
  child_process.spawnSync("true");
  for (const name of ["true", "no-such-program"]) {
    await new Promise((done) => child_process.spawn(name).on("error", () => {}).on("close", done));
  }
};
round().then(async () => {
  const before = open();
  for (let i = 0; i < 10; i++) await round();
  console.log(open() - before);
  child_process.execSync("mkfifo go");
  child_process.spawn("cat", ["go"], { stdio: "inherit" }).unref();
});' | { read -r left && echo "$left" && until [[ -p go ]]; do sleep 0.05; done && echo outlived >go && cat; }
#> 0
#> outlived

# A child dies of a signal at any moment of its start, though the JVM at first has a handler.
"$GYRE" -p 'new Set([10, 40, 80, 160].map((timeout) =>
  child_process.spawnSync(process.execPath, ["-e", "setInterval(() => {}, 9)"], { timeout }).signal))'
#> Set(1) { 'SIGTERM' }

# A worker's child inherits the streams of the process, and not the worker's.
"$GYRE" -e 'new worker_threads.Worker(`child_process.execSync("echo direct", { stdio: "inherit" })`,
  { eval: true, stdout: true })'
#> direct

# Through a shell, with no environment at all, and from another folder.
"$GYRE" -p 'child_process.execSync(`"${process.execPath}" -p 6*7`, { env: {}, cwd: "/" }) + "!"'
#> 42
#> !
