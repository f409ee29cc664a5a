// A file stream's close comes late too, but as a tick after I/O, not in the close phase.
const fs = require('node:fs');

fs.createReadStream(__filename)
  .on('close', () => console.log('file closed'))
  .destroy();
setImmediate(() => console.log('immediate'));

// Prints:
//   immediate
//   file closed
