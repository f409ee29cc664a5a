// Timers run by deadline. Those with the same delay run in the order they were set.
setTimeout(() => console.log('egg'), 300);
setTimeout(() => console.log('toast'), 100);
setTimeout(() => console.log('tea'), 100);

// Prints:
//   toast
//   tea
//   egg
