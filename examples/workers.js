// A worker has a loop of its own. Each message waits for the poll phase of the loop it is sent to.
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', (square) => console.log(`the worker says ${square}`));
  worker.on('exit', () => console.log('the worker has ended'));
  worker.postMessage(7);
  console.log('the main thread does not wait');
} else {
  parentPort.once('message', (n) => parentPort.postMessage(n * n));
}

// Prints:
//   the main thread does not wait
//   the worker says 49
//   the worker has ended
