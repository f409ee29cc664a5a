'use strict';
// Runs the code that the test gives it.

eval(process.argv[2]);
