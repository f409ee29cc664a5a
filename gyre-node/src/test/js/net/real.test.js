'use strict';
// real time
// The same tests, on the machine's own sockets.

require('./addresses.test');
require('./sockets.test');
require('../http/client.test');
require('../http/server.test');
