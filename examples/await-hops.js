// An await costs one promise job. Returning a promise from an async function costs two more.
async function viaReturn() {
  return Promise.resolve();
}

async function viaAwait() {
  await Promise.resolve();
}

viaReturn().then(() => console.log('returned a promise'));
viaAwait().then(() => console.log('awaited a promise'));
Promise.resolve().then(() => console.log('plain then'));

// Prints:
//   plain then
//   awaited a promise
//   returned a promise
