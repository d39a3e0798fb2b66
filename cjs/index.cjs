"use strict";

exports.check = async (options) => (await import("../dist/index.js")).check(options);
