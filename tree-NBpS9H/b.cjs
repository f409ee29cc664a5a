exports.shown = 1;
exports['hid' + 'den'] = 2;
