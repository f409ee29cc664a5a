// The loop ends when nothing keeps it alive. An unref'd timer does not.
setTimeout(() => console.log('never printed'), 60_000).unref();
setTimeout(() => console.log('last timer'), 10);
process.on('beforeExit', () => console.log('nothing left to do'));
process.on('exit', (code) => console.log(`exit ${code}`));

// Prints:
//   last timer
//   nothing left to do
//   exit 0
