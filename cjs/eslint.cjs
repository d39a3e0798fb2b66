"use strict";

// The same object as an `import` gives, so that configs of both kinds can be combined.
module.exports = require("./load.cjs")("../dist/eslint.js").default;
