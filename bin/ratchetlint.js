#!/usr/bin/env node
const { start } = require("../dist/cli.cjs");

start(process.argv.slice(2));
