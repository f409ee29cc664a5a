'use strict';
// Runs a file's tests one after another, each from an immediate. It works on Node too, which is how
// a test's expectations are checked against the reference.

const tests = [];
let passed = 0;
let finished = 0;

async function runAll() {
  for (const [name, body] of tests) {
    try {
      await new Promise((resolve, reject) => {
        setImmediate(() => {
          try {
            resolve(body());
          } catch (error) {
            reject(error);
          }
        });
      });
      passed++;
    } catch (error) {
      console.error(`FAILED: ${name}\n${error?.stack ?? error}`);
    }
    finished++;
  }
}

process.nextTick(runAll);
process.on('exit', () => {
  if (finished < tests.length) console.error(`NEVER FINISHED: ${tests[finished][0]}`);
  console.log(`${passed} passed, ${tests.length - passed} failed`);
  if (passed < tests.length) process.exitCode = 1;
});

exports.test = (name, body) => void tests.push([name, body]);
