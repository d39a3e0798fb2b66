import { ts } from "ts-morph";
import { isScript } from "../workspace/files.js";
import { lineEnd } from "../text/edits.js";
import { findAll } from "../text/nodes.js";
import { diagnosticsOf, type Diagnostic } from "../workspace/diagnostics.js";
import type { Workspace } from "../workspace/workspace.js";
import { affectedImporters } from "./importers.js";
import type { Guarantee } from "./verify.js";

/** A module, or the types of one, that is not installed. Every file that imports it says so again. */
const NOT_INSTALLED = new Set([2307, 2580, 2591, 2792, 2875, 2882, 7016, 7026]);

export const noNewDiagnostic: Guarantee = ({ plan }, { workspace: before }, { workspace: after }) => {
  const touched = [...plan.changes.keys()].filter(isScript);
  const own = newIn(touched, before, after);
  const diagnostics = own.length > 0 ? own : newIn(affectedImporters(touched, before, after), before, after);
  const [first] = diagnostics;
  return (
    first && { reason: `The result would not compile: TS${first.code} in ${first.file}: ${first.message}`, diagnostics }
  );
};

/** An error that moved with its code from one of the files to another, or was copied with it to a new file, is not new. */
function newIn(files: readonly string[], before: Workspace, after: Workspace): Diagnostic[] {
  after.expect(files);
  const found = files.flatMap((file) => diagnosticsOf(after.open(file)));
  const suspects = found.every(({ file }) => before.has(file)) ? [...new Set(found.map(({ file }) => file))] : files;
  const existing = suspects.filter((file) => before.has(file));
  before.expect(existing);
  const old = new Set(existing.flatMap((file) => diagnosticsOf(before.open(file))));
  const take = (diagnostic: Diagnostic, isSame: (other: Diagnostic) => boolean): boolean => {
    const match = [...old].find((other) => kindOf(other) === kindOf(diagnostic) && isSame(other));
    return match !== undefined && (NOT_INSTALLED.has(match.code) || old.delete(match));
  };
  const copied = new Set([...old].map((each) => signOf(each, before)));
  const missingTypes = new Set([...old].flatMap((each) => missingTypeAt(each, before) ?? []));
  // By the line's text first, so that of two errors with one message the new one is blamed.
  return found
    .filter((each) => before.has(each.file) || !copied.has(signOf(each, after)))
    .filter((each) => !take(each, (other) => lineAt(other, before) === lineAt(each, after)))
    .filter((each) => !take(each, (other) => gistOf(other) === gistOf(each)))
    .filter((each) => !missingTypes.has(missingTypeAt(each, after) ?? ""));
}

/** What an error's copy has in common with it. A name that nothing declares, such as a runner's global, may be on any line. */
function signOf(diagnostic: Diagnostic, workspace: Workspace): string {
  return missingNameIn(diagnostic) ?? `${diagnostic.code} ${lineAt(diagnostic, workspace)}`;
}

/** Only the first few such errors of a program suggest another name, under a code of their own. So neither tells them apart. */
const missingNameIn = ({ message }: Diagnostic): string | undefined => /^Cannot find name '[^']*'/.exec(message)?.[0];

/** The file and the name of a type that nothing declares, as without its package. A signature may spell it once more. */
function missingTypeAt({ file, start, message }: Diagnostic, workspace: Workspace): string | undefined {
  const name = /^Cannot find name(?:space)? '([^']*)'/.exec(message)?.[1];
  return name !== undefined && workspace.summary(file, startsOfTypes).has(start) ? `${file}#${name}` : undefined;
}

const startsOfTypes = (source: ts.SourceFile): Set<number> =>
  new Set(findAll(source, ts.isTypeReferenceNode).map((node) => node.getStart(source)));

const kindOf = (diagnostic: Diagnostic): string | number => missingNameIn(diagnostic) ?? diagnostic.code;

function lineAt({ file, start }: Diagnostic, workspace: Workspace): string {
  const text = workspace.read(file) ?? "";
  return text.slice(start, lineEnd(text, start));
}

function gistOf(diagnostic: Diagnostic): string {
  return missingNameIn(diagnostic) ?? diagnostic.message.replace(/import\("[^"]*"\)\.|[^'" ]*\//g, "");
}
