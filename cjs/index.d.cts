import type * as library from "../dist/types/index.js" with { "resolution-mode": "import" };

export type CheckOptions = library.CheckOptions;
export type Finding = library.Finding;
export type Report = library.Report;
export type Severity = library.Severity;
export type Status = library.Status;
export declare const check: typeof library.check;
