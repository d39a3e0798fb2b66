import type { Source } from "../../syntax/source.js";
import type { FrontEnd } from "../front-end.js";
import { grantsIn, namesIn } from "./listings.js";
import { locate } from "./locate.js";
import { openModules } from "./modules.js";
import { survey } from "./survey.js";

/** TypeScript and JavaScript. It works on syntax trees alone, so it needs no type checker, lib files or dependencies. */
export function openJs(source: Source): FrontEnd {
  const modules = openModules(source);
  return {
    survey: (request) => survey(modules, request),
    names: (reference) => namesIn(reference.declaration, locate(modules, reference)),
    grants: (reference) => grantsIn(reference.declaration, locate(modules, reference)),
  };
}
