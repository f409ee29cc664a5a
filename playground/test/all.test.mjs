// Tries the playground in a browser. ServeCommandIT.java starts the server, and runs this file.
import './basics.mjs';
import './belonging.mjs';
import './limits.mjs';
import './learning.mjs';
import './second-browser.mjs';
