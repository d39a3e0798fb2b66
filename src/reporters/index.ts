import { compact } from "./compact.js";
import { github } from "./github.js";
import { gitlab } from "./gitlab.js";
import { markdown } from "./markdown.js";
import { toJson } from "../plain.js";
import type { Reporter } from "./presentation.js";
import { sarif } from "./sarif.js";
import { text } from "./text.js";

const json: Reporter = ({ report }) => toJson(report);

export const reporters = { text, compact, json, github, sarif, gitlab, markdown } satisfies Record<string, Reporter>;
export type Format = keyof typeof reporters;
