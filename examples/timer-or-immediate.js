// A true race: the timer wins only if a millisecond has passed when the loop starts.
setTimeout(() => console.log('timer'), 0);
setImmediate(() => console.log('immediate'));

// Prints, in virtual time:
//   timer
//   immediate
