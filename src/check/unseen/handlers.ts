import { CONFIG_FILE } from "../../project/config/schema.js";
import type { Allowance } from "../../ratchets/entry.js";
import { shareIn } from "../../ratchets/sequences.js";
import type { FileRule } from "../../rules/rule.js";
import type { Facts, OutlinedFunction, Span } from "../../syntax/facts.js";
import { tokenSequences } from "../../syntax/tokens.js";
import { excerptsIn, measuredBy, originalsOf } from "../moves/originals.js";
import type { Lost, LostSearch } from "./lost.js";
import { linkedOutline } from "../tools/link.js";

/** A function that holds this much of a handler's text is that handler. */
const SAME_CODE = 0.8;

/** A function that no heuristic takes for a handler. */
interface Plain extends OutlinedFunction {
  file: string;
}

/** A handler of today, of any size. */
interface Recognised {
  file: string;
  name: string;
  text: string;
}

/** Finds the frozen handlers that still stand, at their size or more, and are no longer taken for handlers. */
export async function lostHandlers(search: LostSearch, rule: FileRule): Promise<Map<Allowance, Lost>> {
  const { project, baseline, matches, found } = search;
  const unused = matches.flatMap(({ debt, allowance }) => (debt ? [] : allowance));
  // Against a baseline, a handler is looked for where it was. Against the base, in all that has changed.
  const files = search.past.isBase ? [...found.facts.keys()] : unused.map(({ file }) => file);
  const checked = new Set(files.filter((file) => found.facts.has(file)));
  const { plain, handlers } = divide(search, await linkedOutline(project, project, [...checked]));

  const gone = unused.filter(
    ({ file, subject }) => !handlers.some((each) => each.file === file && each.name === subject),
  );
  const holdsText = search.past.isBase ? await textTest(search, rule, gone) : (): boolean => false;
  const lost = new Map<Allowance, Lost>();
  for (const allowance of gone) {
    const large = plain.filter(({ statements }) => statements >= (allowance.value ?? 0));
    const named = large.find(({ file, name }) => file === allowance.file && name === allowance.subject);
    const standing = named ?? large.findLast((candidate) => holdsText(candidate, allowance));
    if (!standing || handlers.some((handler) => calls(handler, standing))) continue;
    lost.set(allowance, {
      noun: "handler",
      cause: `${standing.name} in ${standing.file} has ${standing.statements} statements, but is no longer taken for a tool's handler.`,
      remedy:
        `Split it, or add its name to "handlers" of ${rule.name} in ${CONFIG_FILE}. ` +
        `If it is really no handler any more, delete its line from ${baseline.path} by hand.`,
    });
  }
  return lost;
}

function divide(
  { project, found, baseline }: LostSearch,
  outlines: Map<string, Facts>,
): { plain: Plain[]; handlers: Recognised[] } {
  const excerpt = excerptsIn(project.tree);
  // A handler that another file registers is known only as a debt.
  const debts = found
    .debtsOf(baseline.rule)
    .map(({ file, subject, spans = [] }) => ({ file, name: subject ?? "", spans }));
  const recognised = [...outlines].flatMap(([file, { handlers = [] }]) => handlers.map((each) => ({ ...each, file })));
  const all = [...recognised, ...debts];
  const plain = [...outlines].flatMap(([file, { outline = [] }]) => {
    const taken = all.filter((handler) => handler.file === file).flatMap(({ spans }) => spans);
    return outline
      .filter(({ extent }) => !taken.some((span) => overlaps(span, extent)))
      .map((each) => ({ ...each, file }));
  });
  return { plain, handlers: all.map(({ file, name, spans }) => ({ file, name, text: excerpt({ file, spans }).text })) };
}

const overlaps = (a: Span, b: Span): boolean => a[0] < b[1] && b[0] < a[1];

/** Tells whether a function has taken over the text of an allowance's handler, having been nothing like it at the base. */
async function textTest(
  { project, past }: LostSearch,
  rule: FileRule,
  allowances: readonly Allowance[],
): Promise<(candidate: Plain, allowance: Allowance) => boolean> {
  const trees = await past.trees();
  const originals = await originalsOf(project, allowances, trees, measuredBy(project, rule, new Map()));
  const excerpt = excerptsIn(project.tree);
  return ({ file, extent }, allowance) => {
    const [original] = originals.get(allowance) ?? [];
    if (!original) return false;
    const { text } = excerpt({ file, spans: [extent] });
    const isOldSibling = original.tree.read(file)?.includes(text) === true && !text.includes(original.text);
    const share = shareIn(tokenSequences(original.text, "every"), tokenSequences(text, "every"));
    return share >= SAME_CODE && !isOldSibling;
  };
}

/** A function that a handler calls is one of its named steps, which is what the rule asks for. */
function calls(handler: Recognised, step: Plain): boolean {
  const dot = step.name.lastIndexOf(".");
  const owner = step.name.slice(0, dot + 1);
  const name = step.name.slice(dot + 1);
  if (!step.named || !/^[\w#]+$/.test(name)) return false;
  const isBare = new RegExp(`(?<![\\w$.])${name}\\s*[(<]`).test(handler.text);
  return isBare || (handler.name.startsWith(owner) && new RegExp(`\\.${name}\\s*[(<]`).test(handler.text));
}
