import { groupBy } from "../collections.js";
import type { DebtReport, DebtRow, FileRow } from "../commands/report/model.js";
import { sum } from "./format.js";

/** A file with what it owes. */
export interface WeighedFile extends FileRow {
  /** Heaviest first. */
  debts: DebtRow[];
  /** How many of them were accepted. */
  accepted: number;
  weight: number;
  /** Debt costs most where people work, so the weight counts once for each change, and at least once. */
  priority: number;
}

export const isWorse = ({ status }: DebtRow): boolean => status === "new" || status === "grew";

export function weighedFilesOf({ files, debts, accepted }: DebtReport): WeighedFile[] {
  const byFile = groupBy(
    debts.toSorted((a, b) => b.weight - a.weight),
    ({ file }) => file,
  );
  const acceptedByFile = groupBy(accepted, ({ file }) => file);
  return files.map((file) => {
    const own = byFile.get(file.path) ?? [];
    const weight = sum(own, (debt) => debt.weight);
    return {
      ...file,
      debts: own,
      accepted: acceptedByFile.get(file.path)?.length ?? 0,
      weight,
      priority: weight * Math.max(1, file.changes),
    };
  });
}
