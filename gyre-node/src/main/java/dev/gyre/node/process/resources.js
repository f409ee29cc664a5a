'use strict';

const { handles } = require('../hooks/handles');

const { activeResources } = binding('timers/resources');

/** @returns {any[]} */
const refed = () => [...handles].filter((handle) => handle.hasRef());

/** Returns the sockets, servers, children and watchers that are open and not unref'd. */
const getActiveHandles = () => refed().map((handle) => handle.owner ?? handle);

/** Returns Node's name for each request under way, each open socket, and all else that keeps the loop alive. */
const getActiveResourcesInfo = () =>
  activeResources(
    refed().flatMap(({ isSocket, isTcp }) =>
      isSocket ? (isTcp ? 'TCPSocketWrap' : 'PipeWrap') : [],
    ),
  );

/** Returns an object for each request under way, whose class has the request's name. */
const getActiveRequests = () =>
  activeResources([])
    .filter((name) => name.includes('Req'))
    .map((name) => new { [name]: class {} }[name]());

module.exports = { getActiveHandles, getActiveRequests, getActiveResourcesInfo };
