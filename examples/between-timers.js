// Ticks and promise jobs run after each timer, not after the whole phase.
for (const kettle of ['small kettle', 'large kettle']) {
  setTimeout(() => {
    console.log(`${kettle} boils`);
    Promise.resolve().then(() => console.log(`${kettle} is poured`));
    process.nextTick(() => console.log(`${kettle} clicks off`));
  }, 10);
}

// Prints:
//   small kettle boils
//   small kettle clicks off
//   small kettle is poured
//   large kettle boils
//   large kettle clicks off
//   large kettle is poured
