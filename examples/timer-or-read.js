// A 0 ms timer waits 1 ms, and a read may take more or less. Find all outcomes to see both.
const fs = require('node:fs');

fs.readFile(__filename, () => console.log('the disk wins'));
setTimeout(() => console.log('the clock wins'), 0);

// Prints, in virtual time:
//   the clock wins
//   the disk wins
