// Finished I/O waits for the poll phase to find it. A timer that is due as well goes first.
const fs = require('node:fs');

fs.stat(__filename, () => console.log('I/O callback'));
setTimeout(() => console.log('timer'), 0);

const start = Date.now();
while (Date.now() - start < 20);
console.log('both are ready');

// Prints:
//   both are ready
//   timer
//   I/O callback
