// A fetch settles in two steps: first with the headers, then with the body.
const http = require('node:http');

const server = http.createServer((request, response) => {
  console.log('the server is asked');
  response.write('hello, ');
  setTimeout(() => {
    console.log('the server finishes');
    response.end('world');
  }, 50);
});

server.listen(0, '127.0.0.1', async () => {
  const response = await fetch(`http://127.0.0.1:${server.address().port}/`);
  console.log('the headers arrive');
  console.log(await response.text());
  server.close();
});

// Prints, in virtual time:
//   the server is asked
//   the headers arrive
//   the server finishes
//   hello, world
