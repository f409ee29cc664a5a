// An interval is a timer that sets itself again. It keeps the loop turning until it is cleared.
let laps = 0;
const runner = setInterval(() => {
  console.log(`lap ${++laps}`);
  if (laps === 3) clearInterval(runner);
}, 100);
setTimeout(() => console.log('water break'), 250);

// Prints, in virtual time:
//   lap 1
//   lap 2
//   water break
//   lap 3
