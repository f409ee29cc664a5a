cat >server.js <<'END'
const server = require('http').createServer((request, response) => {
  response.end('alive\n');
  if (request.url === '/stop') server.close();
});
server.listen(0, '127.0.0.1', () => require('fs').writeFileSync('port', `${server.address().port}`));
END
mkfifo port
(ulimit -n 256 && exec "$GYRE" server.js) &
"$GYRE" -e '
const port = Number(fs.readFileSync("port"));
const visit = () => new Promise((resolve) => {
  const socket = net.connect(port, "127.0.0.1").on("error", () => {});
  socket.write("GET / HTTP/1.1\r\nHost: a\r\n\r\n");
  for (const event of ["data", "close"]) socket.on(event, () => resolve(socket));
});
const stop = () => http.get({ port, host: "127.0.0.1", path: "/stop", agent: false }, (response) => response.pipe(process.stdout)).on("error", stop);
Promise.all(Array.from({ length: 400 }, visit)).then((sockets) => {
  sockets.forEach((socket) => socket.destroy());
  stop();
});'
wait $!
echo "exit $?"
(ulimit -n 256 && exec "$GYRE" -e '
const open = [];
try { for (;;) open.push(fs.openSync(".")); } catch (error) { console.log(error.code); }
console.log(new Date(0).toISOString(), require("zlib").gzipSync("a").length, require("crypto").randomUUID().length);
net.createServer().listen(0, "127.0.0.1").on("error", (error) => {
  console.log(error.code);
  open.forEach((fd) => fs.closeSync(fd));
  net.createServer().listen(0, "127.0.0.1", function () { console.log("listening"); this.close(); });
});')
#> alive
#> exit 0
#> EMFILE
#> 1970-01-01T00:00:00.000Z 21 36
#> EMFILE
#> listening
