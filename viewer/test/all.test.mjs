// Tries the pages in a browser. BrowserTest.java makes them, and runs this file.
import './steps.mjs';
import './truth.mjs';
import './answers.mjs';
import './suite.mjs';
import './outcomes.mjs';
import './second-browser.mjs';
