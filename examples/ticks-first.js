// Every tick runs before the first promise job, even a tick that another tick queued.
Promise.resolve().then(() => console.log('promise job'));
process.nextTick(() => {
  console.log('tick');
  process.nextTick(() => console.log('nested tick'));
});
console.log('main script');

// Prints:
//   main script
//   tick
//   nested tick
//   promise job
