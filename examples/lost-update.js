// A bug that a plain run hides. Find all outcomes to see those that lose a deposit.
const assert = require('node:assert');
const fs = require('node:fs/promises');

let balance = 0;

async function deposit(amount) {
  const before = balance;
  await fs.access(__filename);
  balance = before + amount;
  console.log(`paid in ${amount}`);
}

deposit(10);
setTimeout(() => deposit(5), 50);
process.on('beforeExit', () => assert.equal(balance, 15));

// Prints, in virtual time:
//   paid in 10
//   paid in 5
