/** What identifies a debt or an entry within one rule. */
export interface Key {
  file: string;
  subject: string | null;
  detail: string | null;
}

/** One line of a baseline. */
export interface Entry extends Key {
  /** Largest first: several where debts share a name, none where the rule has no value. */
  values: number[];
  reason: string | null;
}

/** Room for one debt: one value of an entry, or a debt as it was at the base. */
export interface Allowance extends Key {
  value: number | null;
  reason: string | null;
  /** Known only of a debt at the base. */
  namesake?: boolean;
  /** The allowances of the files that were merged, where this is their sum. */
  parts?: readonly Allowance[];
}

export interface Baseline {
  /** The comment lines, which are kept at the top. */
  header: string[];
  /** As read, so with any duplicates that a merge has left. */
  entries: Entry[];
  /** The line of the first conflict marker. `entries` then holds both sides. */
  conflict: number | null;
}

export function keyOf({ file, subject, detail }: Key): string {
  return `${file}\0${subject ?? ""}\0${detail ?? ""}`;
}

export function sameKey(a: Key, b: Key): boolean {
  return a.file === b.file && a.subject === b.subject && a.detail === b.detail;
}

/** For sorting, largest value first. */
export function byValue(a: { value: number | null }, b: { value: number | null }): number {
  return (b.value ?? 0) - (a.value ?? 0);
}
