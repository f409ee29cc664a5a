// Immediates run in the check phase, and the microtask queues drain after each one.
setImmediate(() => {
  console.log('first guest');
  setImmediate(() => console.log('late guest, next turn'));
  Promise.resolve().then(() => console.log('is seated'));
  process.nextTick(() => console.log('hangs up a coat'));
});
setImmediate(() => console.log('second guest'));

// Prints:
//   first guest
//   hangs up a coat
//   is seated
//   second guest
//   late guest, next turn
