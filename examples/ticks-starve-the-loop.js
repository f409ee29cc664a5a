// While ticks keep queueing ticks, nothing else runs. Take the limit away and the timer never does.
setTimeout(() => console.log('timer, at last'), 0);

function knock(count) {
  console.log(`knock ${count}`);
  if (count < 4) process.nextTick(knock, count + 1);
}
process.nextTick(knock, 1);

// Prints:
//   knock 1
//   knock 2
//   knock 3
//   knock 4
//   timer, at last
