import { memoize } from "../../../collections.js";
import type { Sizes } from "../modules/choose.js";
import { isWritten } from "../modules/references.js";
import { holdsTests, type Part } from "./outline.js";
import { divisionOf, type Division, type SuiteSurvey } from "./survey.js";

/** Costs, in lines of repeated set-up. */
const EACH_FURTHER_SUITE = 12;
const LOOSE_TESTS = 60;
const UNREAD_VARIABLE = 100;
const EACH_MOVED_LINE = 0.05;

/** Fewer lines than this hardly deserve a file. */
const WORTH_A_FILE = 40;

/** The divisions whose new file is within the limit: the cheapest of those that reach the goal, then those that get furthest. */
export function ranked(survey: SuiteSurvey, sizes: Sizes, linesIn: (text: string) => number): Division[] {
  const whole = memoize((part: Part) => linesIn(part.statement.getText()));
  const own = memoize((part: Part) => whole(part) - sum(part.children, whole));
  const needed = sizes.file - sizes.goal;
  const scored = runsOf(survey, (run) => sum(run, whole) <= sizes.limit).flatMap((run) => {
    const division = divisionOf(run, survey);
    const { here, there } = division;
    const size = sum([...there], own);
    const repeated = sum([...there], (part) => (here.has(part) ? own(part) : 0));
    const gain = size - repeated;
    if (size > sizes.limit) return [];
    const cost = repeated + untidiness(division, survey) + Math.max(0, WORTH_A_FILE - gain);
    const reaches = gain >= needed;
    return [{ division, reaches, cost: reaches ? cost + gain * EACH_MOVED_LINE : cost - gain }];
  });
  return scored
    .sort((a, b) => Number(b.reaches) - Number(a.reaches) || a.cost - b.cost)
    .map(({ division }) => division);
}

const sum = (parts: readonly Part[], lines: (part: Part) => number): number =>
  parts.reduce((total, part) => total + lines(part), 0);

/** A run leaves a sibling behind, since a suite without tests is an error. */
function runsOf({ top, parts }: SuiteSurvey, fits: (run: Part[]) => boolean): Division["run"][] {
  const runs: Division["run"][] = [];
  for (const scope of [top, ...parts.map(({ children }) => children)]) {
    const siblings = scope.filter(holdsTests);
    for (const [index, first] of siblings.entries()) {
      for (let end = index + 1; end <= siblings.length && end - index < siblings.length; end++) {
        const run: Division["run"] = [first, ...siblings.slice(index + 1, end)];
        if (!fits(run)) break;
        runs.push(run);
      }
    }
  }
  return runs;
}

function untidiness({ run, here, there }: Division, survey: SuiteSurvey): number {
  const suites = run.filter(({ kind }) => kind === "suite").length;
  const repeated = [...there].filter((part) => here.has(part));
  const unread = unreadIn(there, repeated, survey) + unreadIn(here, repeated, survey);
  const shape = suites === run.length ? (suites - 1) * EACH_FURTHER_SUITE : LOOSE_TESTS + suites * EACH_FURTHER_SUITE;
  return shape + unread * UNREAD_VARIABLE;
}

/** Set-up may assign a variable that only the other file reads, which compilers and linters object to. */
function unreadIn(file: ReadonlySet<Part>, repeated: readonly Part[], { usesOf }: SuiteSurvey): number {
  const unread = new Set(repeated.flatMap(({ names }) => names));
  for (const part of file) {
    for (const { name, node } of usesOf(part)) if (unread.has(name) && !isWritten(node)) unread.delete(name);
  }
  return unread.size;
}
