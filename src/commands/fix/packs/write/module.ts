import { ts } from "ts-morph";
import { directivesOf } from "../../functions/tree.js";
import { importsOf, type Import } from "../../imports/bindings.js";
import { editImports } from "../../imports/edit.js";
import { printImports } from "../../imports/print.js";
import { namesOf } from "../../modules/declarations.js";
import { insert, type Edit } from "../../text/edits.js";
import { sharedHeader } from "../../text/header.js";
import { findAll } from "../../text/nodes.js";
import { listed, quoted } from "../../text/style.js";
import type { CaseMove } from "../plan/move.js";
import { ownerOf, type NamedInScope } from "../read/scope.js";
import { importsFor } from "./imports.js";
import { appendItems } from "./text.js";

/** Some statements for the top of a file. */
export interface ModulePart {
  /** Without a line end. */
  text: string;
  names: readonly NamedInScope[];
  declares: readonly string[];
  /** Of `declares`, those for `module.exports`. In an ES module the text says so itself. */
  exports?: readonly string[];
  /** Whether it goes to the end of a file that exists, whatever place the draft names. */
  isLast?: boolean;
}

/** What is added to one file, which may be new. */
export interface ModuleDraft {
  parts: ModulePart[];
  /** For a file that exists: other changes, the names that they need, and the offset at which the parts go. */
  edits: Edit[];
  names: NamedInScope[];
  at?: number;
}

/** A name that means one thing in a file, and another in the code that would join it. */
export class Clash {
  readonly file: string;
  readonly name: string;

  constructor(file: string, name: string) {
    this.file = file;
    this.name = name;
  }
}

export function finish(move: CaseMove, file: string, draft: ModuleDraft): Edit[] | string | Clash {
  const { workspace } = move.server;
  const names = [...draft.names, ...draft.parts.flatMap((part) => part.names)];
  const imports = importsFor(move, file, names);
  const locals = [...imports.map(({ local }) => local), ...draft.parts.flatMap(({ declares }) => declares)];
  const globals = names.filter((each) => !each.declared && !each.imported && !each.file).map(({ name }) => name);
  const twice = locals.find((name, index) => locals.indexOf(name) !== index || globals.includes(name));
  if (twice !== undefined) return new Clash(file, twice);
  return workspace.has(file) ? extended(move, file, draft, imports, globals) : created(move, draft, imports);
}

function created({ server }: CaseMove, { parts }: ModuleDraft, imports: readonly Import[]): string {
  const { source, style, dispatcher } = server;
  const isCommonJs = style.modules === "commonjs";
  const owner = ownerOf(dispatcher.start);
  // A class is strict code, whatever its file is.
  const needsStrict = isCommonJs && owner && ts.isClassLike(owner) && !directivesOf(source).includes("use strict");
  const strict = needsStrict ? `${quoted("use strict", style)}${style.semicolon}\n\n` : "";
  // Every export of a "use server" file would become an endpoint.
  const header = sharedHeader(source).replace(/^(["'])use server\1;?\n\n/m, "");
  const exports = parts.flatMap((part) => part.exports ?? []);
  const footer = isCommonJs ? [listed("module.exports = {", exports, `}${style.semicolon}`, style)] : [];
  const paragraphs = [printImports(imports, source).trimEnd(), ...parts.map(({ text }) => text), ...footer];
  return `${header}${strict}${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

function extended(
  move: CaseMove,
  file: string,
  draft: ModuleDraft,
  imports: readonly Import[],
  globals: readonly string[],
): Edit[] | Clash {
  const { workspace, style } = move.server;
  const source = workspace.parse(file);
  const declares = draft.parts.flatMap((part) => part.declares);
  const needed = new Set([...declares, ...imports.map(({ local }) => local)]);
  const hasMoved = ({ specifier, local }: Import): boolean =>
    needed.has(local) && workspace.resolve(specifier, file) === move.server.file;
  const arrived = importsOf(source).filter(hasMoved);
  const present = importsOf(source).filter((each) => !hasMoved(each));
  const originOf = ({ specifier, imported }: Import): string =>
    `${workspace.resolve(specifier, file) ?? specifier} ${imported}`;
  const isPresent = (added: Import): boolean =>
    present.some((each) => each.local === added.local && originOf(each) === originOf(added));
  const taken = new Set([...source.statements.flatMap(namesOf), ...present.map(({ local }) => local)]);
  const arriving = [...declares, ...imports.filter((each) => !isPresent(each)).map(({ local }) => local)];
  const clash =
    [...arriving, ...globals].find((name) => taken.has(name)) ?? arriving.find((name) => usesGlobal(source, name));
  if (clash !== undefined) return new Clash(file, clash);
  const promoted = present.filter(
    (each) => each.typeOnly && imports.some((added) => added.local === each.local && !added.typeOnly),
  );
  const remove = [...arrived, ...promoted].map(({ local }) => local);
  const exports = style.modules === "commonjs" ? draft.parts.flatMap((part) => part.exports ?? []) : [];
  const { at, edits } = exportEdits(move, source, exports);
  const insertions = draft.parts.map(({ text, isLast }) => {
    const place = isLast ? at : (draft.at ?? at);
    return insert(place, place === source.end ? `\n${text}\n` : `${text}\n\n`);
  });
  return [...editImports(source, { add: imports, remove }), ...insertions, ...draft.edits, ...edits];
}

/** Whether a file mentions a global that a new name of its own would hide. */
function usesGlobal(source: ts.SourceFile, name: string): boolean {
  const isKey = (node: ts.Node): boolean => ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
  return name in globalThis && findAll(source, ts.isIdentifier).some((node) => node.text === name && !isKey(node));
}

/** Adds names to a CommonJS file's exports. `at` is where new statements go so as to come before them. */
function exportEdits(
  { server }: CaseMove,
  source: ts.SourceFile,
  names: readonly string[],
): { at: number; edits: Edit[] } {
  const assignment = findAll(source, ts.isBinaryExpression).findLast(({ left }) => left.getText() === "module.exports");
  if (assignment && ts.isObjectLiteralExpression(assignment.right)) {
    return { at: assignment.getStart(), edits: appendItems(assignment.right, () => [...names], server.style) };
  }
  const lines = names.map((name) => `module.exports.${name} = ${name}${server.style.semicolon}\n`);
  return { at: source.end, edits: lines.length > 0 ? [insert(source.end, `\n${lines.join("")}`)] : [] };
}
