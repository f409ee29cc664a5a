'use strict';
// Notes which AsyncLocalStorage store each event sees.

const { AsyncLocalStorage } = require('async_hooks');

exports.recorder = () => {
  const storage = new AsyncLocalStorage();
  const seen = {};
  const note = (name) => () => void (seen[name] = storage.getStore() ?? 'none');
  return {
    storage,
    seen,
    note,
    as: (store, work) => storage.run(store, work),
    watch(who, emitter, names) {
      for (const name of names.split(' ')) emitter.on(name, note(`${who} ${name}`));
      return emitter;
    },
  };
};
