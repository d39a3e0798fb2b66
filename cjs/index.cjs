"use strict";

const load = require("./load.cjs");

/** The report is copied, because a test runner's sandbox has an `Array` and an `Object` of its own. */
const call = async (name, options) => JSON.parse(JSON.stringify(await load("../dist/index.js")[name](options)));

exports.check = (options) => call("check", options);
exports.fix = (options) => call("fix", options);
