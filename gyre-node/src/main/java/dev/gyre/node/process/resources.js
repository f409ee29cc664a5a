'use strict';

const { activeResources } = binding('timers/resources');

/** Returns Node's name for each request under way, and for each thing that keeps the loop alive. */
const getActiveResourcesInfo = () => activeResources();

module.exports = { getActiveResourcesInfo };
