'use strict';

const { activeResources } = binding('timers/resources');

/** Returns Node's name for each request under way, and for each thing that keeps the loop alive. */
const getActiveResourcesInfo = () => activeResources();

/** Returns an object for each request under way, whose class has the request's name. */
const getActiveRequests = () =>
  activeResources()
    .filter((name) => name.includes('Req'))
    .map((name) => new { [name]: class {} }[name]());

module.exports = { getActiveRequests, getActiveResourcesInfo };
