'use strict';
// Has enough schedules for a search to use a runtime again.

for (const n of [1, 2, 3]) require('fs').stat(__filename, () => console.log(n));
setTimeout(() => console.log('timer'), 1);
