// Ticks and promise jobs run before any timer or I/O callback, whichever was scheduled first.
const fs = require('node:fs');

fs.readFile(__filename, () => console.log('file read'));
setTimeout(() => console.log('timer'), 0);
queueMicrotask(() => console.log('promise queue'));
process.nextTick(() => console.log('nextTick queue'));

// Prints, in virtual time:
//   nextTick queue
//   promise queue
//   timer
//   file read
