// No callback interrupts running code. A timer that is due waits until the stack is empty.
setTimeout(() => console.log('doorbell answered'), 1);

function bake() {
  const start = Date.now();
  while (Date.now() - start < 20);
  console.log('baking done');
}

bake();
console.log('end of the script');

// Prints:
//   baking done
//   end of the script
//   doorbell answered
