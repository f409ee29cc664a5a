// What a tick is for: it lets the caller attach a listener first, and still beats the loop.
const { EventEmitter } = require('node:events');

function order(dish) {
  const ticket = new EventEmitter();
  process.nextTick(() => ticket.emit('error', new Error(`no ${dish} today`)));
  return ticket;
}

setImmediate(() => console.log('the loop goes on'));
order('soup').on('error', (error) => console.log(error.message));
console.log('listening');

// Prints:
//   listening
//   no soup today
//   the loop goes on
