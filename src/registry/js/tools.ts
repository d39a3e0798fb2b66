import { ts } from "ts-morph";
import { groupBy } from "../../collections.js";
import type { Gap } from "../model.js";
import { placeOf } from "./definitions.js";
import { fieldAmong, HANDLER_KEYS, hasName, identify, isRelay, nameOf } from "./drafts.js";
import type { ToolDraft, Sightings } from "./drafts.js";
import { gapAt } from "./gaps.js";
import { memberOf } from "./members.js";
import { contains, declarationName, enclosingFunction, isCall } from "./nodes.js";
import { draftsOfPack } from "./packs.js";
import type { WrittenPack } from "./packs.js";
import { parameterBehind } from "./provenance.js";
import type { Search } from "./search.js";
import { TOOL_MAKER } from "./signs.js";
import { draftsOfCall } from "./tool-calls.js";
import { draftsOfClass } from "./tool-classes.js";
import { draftsOfObject } from "./tool-objects.js";
import { partsOf } from "./values.js";

const NAMED_FOR_TESTS = /(^|[/._-])(tests?|mocks?|stubs?|fixtures?)[/._-]/;

/** Every tool among `nodes`, however it is written, and a gap for each whose name is computed at run time. */
export function findTools(
  nodes: readonly ts.Node[],
  packs: readonly WrittenPack[],
  sighted: readonly ToolDraft[],
  search: Search,
): { tools: Sightings[]; gaps: Gap[] } {
  const all = withoutStubs(identify([...packs.flatMap(draftsOfPack), ...findDrafts(nodes, sighted, search)]));
  const nameless = all.map(([draft]) => draft).filter((draft) => !hasName(draft) && !awaitsItsCallers(draft));
  return { tools: all.filter(([draft]) => hasName(draft)), gaps: nameless.map(gapOf) };
}

function findDrafts(nodes: readonly ts.Node[], sighted: readonly ToolDraft[], search: Search): ToolDraft[] {
  const written = nodes.flatMap((node) => {
    if (ts.isObjectLiteralExpression(node)) return draftsOfObject(node, search);
    if (ts.isClassLike(node)) return draftsOfClass(node, search);
    return isCall(node) ? draftsOfCall(node, search) : [];
  });
  const drafts = [...sighted, ...written.filter((draft) => !sighted.some((other) => isSameText(draft, other)))];
  // The project's own `addTool(...)` was read from the inside, where its arguments have their proper names.
  const followed = new Set(drafts.flatMap(({ via }) => via));
  return drafts.filter(({ node }) => !followed.has(node));
}

/** A sighting has told the parts apart already, of the call itself, the method that it decorates or the object that it is given. */
function isSameText(draft: ToolDraft, sighted: ToolDraft): boolean {
  if (draft.node === sighted.node || ts.findAncestor(draft.node, ts.isDecorator)?.parent === sighted.node) return true;
  if (isCall(draft.node) && contains(draft.node, sighted.node) && nameOf(draft) === nameOf(sighted)) return true;
  // A call that is handed the object by its variable may be what registers it.
  return draft.fields.node === sighted.fields.node && (contains(draft.node, sighted.fields.node) || !hasName(draft));
}

/** A file such as `golden-tests.ts` that restates tools of other files, with no handlers, holds test data. */
function withoutStubs(tools: Sightings[]): Sightings[] {
  const fileOf = ({ node }: ToolDraft): string => node.getSourceFile().fileName;
  const maybeStub = (draft: ToolDraft): boolean =>
    draft.pack === null && NAMED_FOR_TESTS.test(fileOf(draft)) && !fieldAmong(draft.fields, HANDLER_KEYS);
  const groups = groupBy(tools.map(([draft]) => draft).filter(hasName), maybeStub);
  const real = new Set(groups.get(false)?.map(nameOf));
  const stubFiles = new Set(
    groups
      .get(true)
      ?.filter((draft) => real.has(nameOf(draft)))
      .map(fileOf),
  );
  return tools.filter(([draft]) => !(stubFiles.has(fileOf(draft)) && maybeStub(draft)));
}

/** Inside a `registerTool` of the project's own, the name is whatever its callers say, and those are read too. */
function awaitsItsCallers({ node, fields, pack, via }: ToolDraft): boolean {
  const around = enclosingFunction(node);
  if (pack !== null || via.length > 0 || !around || !TOOL_MAKER.test(declarationName(around))) return false;
  return parameterBehind(memberOf(fields, "name").node)?.parameter.parent === around;
}

function gapOf(draft: ToolDraft): Gap {
  const hides = isRelay(draft) && draft.pack === null ? "everything" : "definitions";
  return gapAt(placeOf(draft), hides, draft.pack, partsOf(memberOf(draft.fields, "name")));
}
