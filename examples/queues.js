// One callback in each queue, all scheduled from an I/O callback.
const fs = require('node:fs');

fs.stat(__filename, () => {
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
  Promise.resolve().then(() => console.log('promise job'));
  process.nextTick(() => console.log('tick'));
  console.log('I/O callback');
});

// Prints:
//   I/O callback
//   tick
//   promise job
//   immediate
//   timer
