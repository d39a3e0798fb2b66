import type { ConfigVersion } from "../../version.js";

/** One way to write a tool in Go. The rules and the catalog both go by these values. */
export type GoStyle = {
  since: ConfigVersion;
  /** A file in this style matches one of these. */
  signs: readonly RegExp[];
} &
  /** The handler is one of these methods, of a type that shows itself to be a tool. */
  (
    | { form: "method"; names: readonly string[] }
    /** The handler is one of these fields, beside a definition. */
    | { form: "field"; names: readonly string[] }
    /** The handler is the last argument of such a call, after a definition. */
    | { form: "registration"; callee: RegExp }
    /** A call of any name is given a tool's name, its description and a function. Such a callee needs no description. */
    | { form: "constructor"; callee: RegExp }
  );

export const GO_STYLES: readonly GoStyle[] = [
  { since: 1, form: "method", names: ["Execute"], signs: [/\)\s*Execute\(/] },
  {
    since: 1,
    form: "field",
    names: ["Handler", "Execute", "Func"],
    signs: [/\b(InputSchema|Parameters|Schema|Args):/],
  },
  // The official SDK and mcp-go. `AddBeforeCallTool` and `AddAfterCallTool` take hooks.
  {
    since: 1,
    form: "registration",
    callee: /^([Aa]dd|[Rr]egister|NewServer)(?!Before|After)\w*Tool$/,
    signs: [/Tool(WithRawSchema)?\s*[({[]/],
  },
  // LangChain's `Call` and Eino's `InvokableRun`.
  {
    since: 2,
    form: "method",
    names: ["InvokableRun", "Run", "Call", "Invoke"],
    signs: [
      /(Tool\w*\)\s*(Run|Call|Invoke)|\)\s*InvokableRun|\)\s*(Run|Call|Invoke)\(.*(Tool|RawMessage|map\[string\]))/,
    ],
  },
  // `MustTool`, Genkit's `DefineTool`, and a project's own.
  { since: 2, form: "constructor", callee: /(^t|T)ool$/, signs: [/[(,]\s*"[\w.-]+",\s*["`][^"`\n]* /, /\btool\(/] },
];

export function stylesOf<Form extends GoStyle["form"]>(
  form: Form,
  version: ConfigVersion,
): (GoStyle & { form: Form })[] {
  return GO_STYLES.filter((style): style is GoStyle & { form: Form } => style.form === form && style.since <= version);
}
