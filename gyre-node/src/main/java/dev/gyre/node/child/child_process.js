'use strict';

const { exec, execFile } = require('./exec');
const { fork, spawn } = require('./spawn');
const { ChildProcess } = require('./subprocess');
const { execFileSync, execSync, spawnSync } = require('./sync');

module.exports = { ChildProcess, exec, execFile, execFileSync, execSync, fork, spawn, spawnSync };
