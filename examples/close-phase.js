// A socket's close event waits for the close phase: after immediates, before timers.
const net = require('node:net');

const server = net.createServer((socket) => {
  setTimeout(() => console.log('timer'), 0);
  socket.destroy().on('close', () => console.log('socket closed'));
  setImmediate(() => console.log('immediate'));
  server.close();
});
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());

// Prints:
//   immediate
//   socket closed
//   timer
