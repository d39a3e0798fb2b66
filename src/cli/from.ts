import { InvalidArgumentError, Option } from "commander";
import type { ReportText } from "../linters/index.js";
import { LINTER_NAME } from "../rules/linter.js";

export interface FromFlags {
  /** The path of each linter's report. */
  from?: Map<string, string>;
}

export function fromOption(): Option {
  const description = 'a report of another linter, or "-" for the standard input; may be repeated';
  return new Option("--from <linter=file>", description).argParser(addSource);
}

function addSource(argument: string, earlier = new Map<string, string>()): Map<string, string> {
  const [, linter = "", path = ""] = /^([^=]*)=(.+)$/s.exec(argument) ?? [];
  if (!LINTER_NAME.test(linter)) {
    throw new InvalidArgumentError("Give a name of letters, digits and hyphens, and a file: --from eslint=eslint.json");
  }
  if (earlier.has(linter)) {
    throw new InvalidArgumentError(`${linter} has a report already. Give a second one a linter name of its own.`);
  }
  if (path === "-" && [...earlier.values()].includes(path)) {
    throw new InvalidArgumentError("Only one report can come from the standard input.");
  }
  return new Map([...earlier, [linter, path]]);
}

export async function loadReports({ from }: FromFlags): Promise<ReportText[]> {
  if (!from) return [];
  const { loadReport } = await import("../project/linter-reports.js");
  return Promise.all([...from].map(([linter, path]) => loadReport(linter, path)));
}
