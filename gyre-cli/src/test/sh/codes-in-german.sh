export LANGUAGE=de LANG=C.UTF-8
"$GYRE" -e '
const show = (call) => { try { call(); } catch (error) { console.log(error.code, error.errno); } };
show(() => fs.statSync("a".repeat(300)));
show(() => fs.writeFileSync("/dev/full", "x"));
show(() => fs.readFileSync("."));
const first = net.createServer((socket) => socket.on("data", () => socket.resetAndDestroy()));
first.listen(0, "127.0.0.1", async () => {
  const { port } = first.address();
  const codeOf = async (emitter) => console.log((await events.once(emitter, "error"))[0].code);
  await codeOf(net.createServer().listen(port, "127.0.0.1"));
  await codeOf(net.connect(port, "127.0.0.1", function () { this.write("x"); }).resume());
  first.close();
  await codeOf(net.connect(port, "127.0.0.1"));
  await codeOf(net.connect("absent.sock"));
});'
"$GYRE" -e 'process.stdout.on("error", (error) => console.error(error.code)).write("x")' >/dev/full 2>told
cat told
#> ENAMETOOLONG -36
#> ENOSPC -28
#> EISDIR -21
#> EADDRINUSE
#> ECONNRESET
#> ECONNREFUSED
#> ENOENT
#> ENOSPC
