// readFile opens, stats, reads and closes. Each step takes a turn, so immediates get ahead.
const fs = require('node:fs');

fs.readFile(__filename, () => console.log('file read'));
setImmediate(() => {
  console.log('turn 1');
  setImmediate(() => console.log('turn 2'));
});

// Prints:
//   turn 1
//   turn 2
//   file read
