import { ts } from "ts-morph";
import { memoize } from "../../../collections.js";
import { lineOf } from "../text/edits.js";
import { around, type Part } from "./outline.js";
import { withDeclarations, type Division, type SuiteSurvey } from "./survey.js";
import { touchesOf, type Touch } from "./touches.js";

/** Calls whose effect outlasts a test, each with what ends it. */
const LASTING: readonly [RegExp, RegExp][] = [
  [/\b(vi|jest)\.(useFakeTimers|setSystemTime)/, /useRealTimers/],
  [/\bexpect\.extend/, /$^/],
  [/\bvi\.stubEnv/, /unstubAllEnvs/],
  [/\bvi\.stubGlobal/, /unstubAllGlobals/],
  [/\b(vi|jest)\.doMock/, /doUnmock|dontMock|resetModules/],
  [
    /\b(vi|jest)\.spyOn(?=\((console|process|global|globalThis|window|Date|Math)\b)/,
    /mockRestore|re(store|set)AllMocks/,
  ],
  [/\bsinon\.(useFakeTimers|stub(?=\([^)]))/, /restore/],
  [/(?<!\.)\bmock\.(method|timers\.enable)/, /reset|restore/],
  [/\bprocess\.chdir/, /chdir[^]*chdir/],
];

const GLOBAL = /^(process|global|globalThis|window)$/;

const runsForEach = ({ callee }: Part): boolean => /Each$|^(setup|teardown)$/.test(callee);

/**
 * Says, of a division, how a test may depend on an earlier one that would be in the other file. Where the files share
 * a program, a later test may also come to run first, and leave a global behind.
 */
export function dependenceIn(survey: SuiteSurvey, sharesProgram: boolean): (division: Division) => string | undefined {
  const touches = memoize((part: Part) => touchesOf(part, survey));
  const textOf = memoize((part: Part) =>
    [...withDeclarations([part], survey)].map(({ statement }) => statement.getText()).join("\n"),
  );
  const between = memoize((first: Part) => memoize((second: Part) => dependence(first, second, { touches, textOf })));
  const tests = survey.parts.filter(({ kind }) => kind === "test");
  return ({ there }) => {
    for (const [index, first] of tests.entries()) {
      const others = tests
        .slice(sharesProgram ? 0 : index + 1)
        .filter((second) => there.has(second) !== there.has(first));
      const second = others.find(between(first));
      if (second) return between(first)(second);
    }
    return undefined;
  };
}

interface Reader {
  touches: (part: Part) => Touch[];
  /** With the declarations that it uses. */
  textOf: (part: Part) => string;
}

function dependence(first: Part, second: Part, { touches, textOf }: Reader): string | undefined {
  // What runs once for both tests will run once in each file.
  const forBoth = around(first).filter((part) => !runsForEach(part) && around(second).includes(part));
  const earlier = [first, ...around(first)].filter((part) => !forBoth.includes(part));
  const later = around(second).filter((part) => !forBoth.includes(part));
  const hooks = [...later, ...earlier.filter(({ callee }) => /^after|^teardown/.test(callee))];
  const hookText = hooks.map(textOf).join("\n");
  const victim = `the test on line ${lineOf(second.statement)}`;

  const text = earlier.map(textOf).join("\n");
  const lasting = LASTING.find(
    ([start, end]) => start.test(text) && !start.test(hookText) && !end.test(text + hookText),
  );
  if (lasting) {
    return `\`${lasting[0].exec(text)?.[0]}\` for the test on line ${lineOf(first.statement)} still holds for ${victim}.`;
  }

  const made = earlier.flatMap(touches).filter(({ how }) => how !== "reads");
  const isSeen = (change: Touch): boolean => {
    const isGlobal = change.declaredBy.length === 0 && GLOBAL.test(change.name);
    if (!isGlobal && second.statement.pos < first.statement.pos) return false;
    const resets = (touch: Touch): boolean =>
      (touch.how === "sets" || isGlobal) && touch.how !== "reads" && covers(touch, change);
    if (isMockReset(change, text, hookText) || hooks.some((hook) => touches(hook).some(resets))) return false;
    const next = [second, ...later].flatMap(touches).find((touch) => covers(touch, change) || covers(change, touch));
    // The code under test sees a global without the test naming it.
    return next && resets(next) ? false : isGlobal ? !isPutBack(change, made) : next !== undefined;
  };
  const change = made.find(isSeen);
  return change && `\`${change.path}\` may change on line ${lineOf(change.node)}, and no hook resets it for ${victim}.`;
}

/** A later write is taken to do that, unless it gives a literal or a mock. */
function isPutBack({ path }: Touch, changes: readonly Touch[]): boolean {
  const last = changes
    .filter((change) => change.path === path)
    .slice(1)
    .at(-1);
  const statement = last && ts.findAncestor(last.node, ts.isExpressionStatement);
  return last !== undefined && !/ = (["'`\d]|(vi|jest)\.fn)/.test(statement?.getText() ?? "");
}

function covers(outer: Touch, inner: Touch): boolean {
  return outer.declaredBy[0] === inner.declaredBy[0] && `${inner.path}.`.startsWith(`${outer.path}.`);
}

/** Clearing a mock forgets its calls, but not its answer. */
function isMockReset({ how, stubs, declaredBy }: Touch, text: string, hookText: string): boolean {
  if (stubs) return /re(set|store)AllMocks/.test(hookText) || /\.(mockR|r)estore\(/.test(text + hookText);
  const isMock = declaredBy.some(({ statement }) => /\b(vi|jest)\.|\bMock/.test(statement.getText()));
  return how === "calls" && isMock && /(clear|reset|restore)AllMocks|mock(Clear|Reset)/.test(hookText);
}
