// Once promise jobs have begun, a new tick waits until they are all done.
Promise.resolve()
  .then(() => {
    process.nextTick(() => console.log('tick'));
    console.log('first job');
  })
  .then(() => console.log('second job'));

// Prints:
//   first job
//   second job
//   tick
