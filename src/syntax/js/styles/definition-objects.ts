import type { Style } from "./style.js";
import { HANDLER_KEYS, PLAIN_HANDLER_KEYS } from "./vocabulary.js";

const DESCRIPTION = /[dD]escription\b|\binput_?[sS]chema\b/;
const SCHEMA = /(schema|\b(parameters|params|args|arguments|inputs?))["']?\s*[:=,}(]/i;

/** `{ description, inputSchema, execute }`, as an object or a class. */
export const definitionObjects: Style[] = [
  {
    since: 1,
    form: "member",
    handlers: HANDLER_KEYS,
    owner: { is: "described", schemas: ["inputSchema", "parameters", "schema", "args"] },
    signs: [DESCRIPTION, SCHEMA, /\b(execute|handler|_call|func)\b/],
  },
  { since: 1, form: "member", handlers: ["Execute"], owner: { is: "anything" }, signs: [/\bExecute\s*[(:=<,]/] },
  {
    since: 2,
    form: "member",
    handlers: [...HANDLER_KEYS, ...PLAIN_HANDLER_KEYS],
    owner: { is: "evident" },
    signs: [/\b(execute|handler?|_?call|func|run|invoke|callback|cb|fn)["']?\s*[(:=<,}]/, DESCRIPTION, SCHEMA],
  },
  {
    since: 2,
    form: "member",
    handlers: HANDLER_KEYS,
    owner: { is: "derived" },
    signs: [/\.\.\.[\w.]*([tT]ool|[dD]efinition)/, /\b(execute|handler|_call|func)\b/],
  },
  {
    since: 2,
    form: "member",
    handlers: "any",
    owner: { is: "evident" },
    signs: [/\bdescription["']?\s*[:,]/, /(schema|\bparameters)["']?\s*[:,}]/i],
  },
];
