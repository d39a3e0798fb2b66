import { posix } from "node:path";
import { dispatchOf } from "../../syntax/go/dispatchers.js";
import type { File } from "../../syntax/go/file.js";
import { field } from "../../syntax/go/nodes.js";
import { toolFunctions } from "../../syntax/go/tool-functions.js";
import { Values } from "../../syntax/go/values.js";
import type { Request, RegistrySurvey } from "../front-end.js";
import type { Definition, Handler } from "../model.js";
import { gapAt, handlerAt, holderOf, type GoToolDraft } from "./draft.js";
import { stringOf } from "./evaluate.js";
import { locate } from "./locate.js";
import type { Program } from "./program.js";
import { reachedFrom } from "./reach.js";
import { constructedToolsIn, namedByCallers } from "./tool-constructors.js";
import { toolTypesIn } from "./tool-types.js";
import { toolValuesIn } from "./tool-values.js";

export function survey(program: Program, request: Request): RegistrySurvey {
  const paths = new Set([...request.files, ...request.dispatchers.map(({ file }) => file)]);
  const opened = [...paths].flatMap((path) => {
    const file = program.open(path);
    return file ? [{ path, file }] : [];
  });
  const files = opened.map(({ file }) => file);
  const written = [
    ...files.flatMap((file) => toolTypesIn(program, file, request.tags)),
    ...toolValuesIn(program, files, request.tags),
    ...files.flatMap((file) => constructedToolsIn(program, file)),
  ];
  const drafts = program.values.version < 2 ? written : namedByCallers(program, written);
  const handlers = opened.flatMap(({ path, file }) => {
    const named = request.dispatchers.filter((reference) => reference.file === path);
    return inlineCasesIn(
      program,
      file,
      named.map(({ declaration }) => declaration),
    );
  });
  const isRegistered = registration(program, request, drafts);
  const definitions = drafts.flatMap(({ name, ...draft }) =>
    name === null ? [] : { ...definitionOf(program, name, draft, handlers), registered: isRegistered(draft.anchor.id) },
  );
  const unnamed = drafts.filter(({ name }) => name === null);
  const gaps = [
    ...unnamed.map(({ at }) => gapAt(holderOf(program, at).name, program.siteOf(at), "definitions")),
    ...program.unparsed.map((site) => gapAt(posix.basename(site.file), site, "everything")),
  ];
  return { definitions, handlers, packs: [], skips: [], unasked: [], gaps };
}

/** A file that does not parse may be the very one that registers a tool. */
function registration(
  program: Program,
  { register }: Request,
  drafts: GoToolDraft[],
): (anchor: number) => boolean | null {
  if (!register) return () => null;
  const roots = register.map((reference) => locate(program, reference).declaration);
  const reached = reachedFrom(program, roots, new Set(drafts.map(({ anchor }) => anchor.id)));
  return (anchor) => reached.has(anchor) || (program.unparsed.length > 0 ? null : false);
}

function definitionOf(
  program: Program,
  name: string,
  { at, handler: fn, description, tags, builder }: Omit<GoToolDraft, "name">,
  cases: readonly Handler[],
): Omit<Definition, "registered"> {
  const site = program.siteOf(fn ? (field(fn, "name") ?? fn) : at);
  // With no dispatcher to answer for it, a handler that was not found may still be there.
  const handler = fn || cases.length === 0 ? handlerAt(program, name, site, "own", field(fn, "body")) : null;
  return { ...program.namedAt(name, at), description, schema: null, tags, pack: null, handler, builder };
}

function inlineCasesIn(program: Program, file: File, dispatchers: readonly string[]): Handler[] {
  const values = Values.within(file);
  const { arms } = dispatchOf(file, values, toolFunctions(file, values, { handlers: [] }), dispatchers);
  return arms.flatMap(({ labels, body }) =>
    labels.map(({ name, node }) =>
      handlerAt(program, stringOf(program, node) ?? name, program.siteOf(node), "case", body),
    ),
  );
}
