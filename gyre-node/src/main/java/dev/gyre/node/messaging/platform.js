'use strict';
// The packer of Node's small classes. Within a thread, the clone of a histogram or of a BlockList
// shares its state with the original.

const { isLoaded } = require('../kernel/builtins');

const { cloneable } = require('./cloneable');

const { keep, kept } = binding('messaging/clone');

const exceptions = () => require('../web/dom-exception');
const addresses = () => require('../net/socket-address');
const lists = () => require('../net/block-list');

/** @param {any} object */
function pack(object) {
  if (isLoaded('web/dom-exception') && exceptions().isDOMException(object)) {
    return ['exception', object.message, object.name, object.stack];
  }
  if (isLoaded('net/socket-address') && object instanceof addresses().SocketAddress) {
    return ['address', object.toJSON()];
  }
  if (isLoaded('net/block-list') && object instanceof lists().BlockList) {
    return ['list', keep(lists().cloneBlockList(object)), object.rules];
  }

  const histogram =
    isLoaded('performance/histogram') && require('../performance/histogram').cloneHistogram(object);
  return histogram ? ['histogram', keep(histogram)] : undefined;
}

/** @param {any[]} data */
function unpack([kind, first, second, third]) {
  if (kind === 'exception') {
    return Object.assign(new (exceptions().DOMException)(first, second), { stack: third });
  }
  if (kind === 'address') return new (addresses().SocketAddress)(first);
  const near = kept(first);
  if (near !== undefined) return near;
  if (kind === 'histogram') {
    throw require('../errors/errors').notBuilt('Posting a histogram to another thread');
  }
  const list = new (lists().BlockList)();
  list.fromJSON(second.toReversed());
  return list;
}

cloneable('messaging/platform', { pack, unpack });
