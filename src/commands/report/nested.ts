import { groupBy } from "../../collections.js";
import { sumOf } from "./amounts.js";
import type { Amount, DebtReport, Moment, Point, RuleTrend } from "./model.js";

/** The report of a project that lies in `folder`, which ends in `/`. */
export interface NestedReport {
  folder: string;
  report: DebtReport;
}

/** One report of a project and of those below it. `mainline` has the commits that they share, oldest first. */
export function withNested(own: DebtReport, nested: readonly NestedReport[], mainline: readonly Moment[]): DebtReport {
  const moments = [...mainline, { commit: null, time: own.made }];
  const reports = [own, ...nested.map(seenFromAbove)];
  const tools = reports.flatMap((report) => report.tools ?? []);
  const total = (of: "inline" | "total"): number => tools.reduce((sum, counts) => sum + counts[of], 0);
  const trends = groupBy(
    reports.flatMap(({ rules }) => rules),
    ({ name }) => name,
  );
  return {
    ...own,
    rules: [...trends.values()].map((namesakes) => namesakes.reduce((a, b) => joinTrends(a, b, moments))),
    files: reports.flatMap(({ files }) => files),
    debts: reports.flatMap(({ debts }) => debts),
    accepted: reports.flatMap(({ accepted }) => accepted),
    tools: tools.length === 0 ? null : { inline: total("inline"), total: total("total") },
    notices: reports.flatMap(({ notices }) => notices),
  };
}

function seenFromAbove({ folder, report }: NestedReport): DebtReport {
  const name = folder.slice(0, -1);
  return {
    ...report,
    files: report.files.map((file) => ({
      ...file,
      path: folder + file.path,
      package: file.package === "." ? name : folder + file.package,
    })),
    debts: report.debts.map((debt) => ({ ...debt, file: folder + debt.file })),
    accepted: report.accepted.map((debt) => ({ ...debt, file: folder + debt.file })),
    notices: report.notices.map((notice) => `In ${name}: ${notice}`),
  };
}

function joinTrends(a: RuleTrend, b: RuleTrend, moments: readonly Moment[]): RuleTrend {
  return {
    ...a,
    off: a.off && b.off,
    debts: a.debts + b.debts,
    points: joinPoints([a.points, b.points], moments),
    unreadable: a.unreadable + b.unreadable,
  };
}

/** A point for each commit that changed either baseline, with what both held then. */
function joinPoints(series: readonly Point[][], moments: readonly Moment[]): Point[] {
  const byCommit = groupBy(
    series.flatMap((points, project) => points.map((point) => ({ ...point, project }))),
    ({ commit }) => commit,
  );
  const held = new Map<number, Amount>();
  let at = 0;
  return moments.flatMap((moment) => {
    const points = byCommit.get(moment.commit);
    if (!points) return [];
    for (const point of points) {
      held.set(point.project, point);
      at = Math.max(at, point.at);
    }
    const byCode = sumOf(points.map((point) => point.byCode));
    const byConfig = points.flatMap((point) => point.byConfig ?? []);
    return {
      ...moment,
      at,
      ...sumOf([...held.values()]),
      byCode,
      byConfig: byConfig.length > 0 ? sumOf(byConfig) : null,
    };
  });
}
