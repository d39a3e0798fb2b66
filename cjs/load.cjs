"use strict";

const { runInThisContext } = require("node:vm");

// Node's own `require`. Jest gives each module another, which loads no ES module, and has no `import()` by default.
module.exports = runInThisContext('process.getBuiltinModule("node:module")').createRequire(__filename);
