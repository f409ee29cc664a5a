// One callback in each queue, scheduled in the opposite order to the one they run in.
const fs = require('node:fs');

fs.stat(__filename, () => {
  setTimeout(() => console.log('5 timer'), 0);
  setImmediate(() => console.log('4 immediate'));
  Promise.resolve().then(() => console.log('3 promise job'));
  process.nextTick(() => console.log('2 tick'));
  console.log('1 I/O callback');
});

// Prints:
//   1 I/O callback
//   2 tick
//   3 promise job
//   4 immediate
//   5 timer
