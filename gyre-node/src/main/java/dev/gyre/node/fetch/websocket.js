'use strict';

require('./fetch');
const { WebSocket } = require('undici-websocket')['web/websocket/websocket']();

// The bundler renames a class that mentions itself.
module.exports = { WebSocket: Object.defineProperty(WebSocket, 'name', { value: 'WebSocket' }) };
