import type * as library from "../dist/types/index.js" with { "resolution-mode": "import" };

export type CheckOptions = library.CheckOptions;
export type Finding = library.Finding;
export type Fix = library.Fix;
export type FixOptions = library.FixOptions;
export type FixReport = library.FixReport;
export type Occurrence = library.Occurrence;
export type Report = library.Report;
export type Severity = library.Severity;
export type Skip = library.Skip;
export type Status = library.Status;
export declare const check: typeof library.check;
export declare const fix: typeof library.fix;
