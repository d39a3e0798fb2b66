import path from "node:path";
import type { TSESLint } from "@typescript-eslint/utils";
import { checkBuffer } from "../check/buffer.js";
import type { RuleConfig } from "../project/config/schema.js";
import type { Finding } from "../ratchets/finding.js";
import { fileRules } from "../rules/index.js";
import { reportsFaults } from "../rules/rule.js";
import type { Facts, Focus } from "../syntax/facts.js";
import { factsOfSource } from "./facts.js";

type Context = Readonly<TSESLint.RuleContext<"finding", readonly RuleConfig[]>>;

export const ADVICE = "advice";
/** ESLint reports a syntax error itself, and runs no rule then. */
export const editorRules = fileRules.filter((rule) => !reportsFaults(rule));

const sessions = new WeakMap<object, Session>();

/** One lint of one file. Every rule joins it before any runs, so the file is walked once for all of them. */
export class Session {
  readonly #context: Context;
  readonly #members: string[] = [];
  readonly #options: Record<string, RuleConfig> = {};
  #result: ReturnType<typeof checkBuffer> | undefined;

  private constructor(context: Context) {
    this.#context = context;
  }

  static join(name: string, context: Context): Session {
    let session = sessions.get(context.sourceCode);
    // A finished session is of an earlier lint of the same source.
    if (!session || session.#result) sessions.set(context.sourceCode, (session = new Session(context)));
    session.#members.push(name);
    const [options = {}] = context.options;
    if (Object.keys(options).length > 0) session.#options[name] = options;
    return session;
  }

  /** A rule reports its own errors, and `advice` whatever else asks for action. */
  findingsFor(name: string): Finding[] {
    const ownerOf = ({ rule, status, severity }: Finding): string =>
      severity === "error" && status !== "stale" ? rule : ADVICE;
    return this.#check().findings.filter((finding) => finding.severity !== "note" && ownerOf(finding) === name);
  }

  /** Faults are told once: by `advice`, or where that is off by the first rule, so that they never go unsaid. */
  faultsFor(name: string): string[] {
    const teller = this.#members.includes(ADVICE) ? ADVICE : this.#members[0];
    return name === teller ? this.#check().faults : [];
  }

  #check(): ReturnType<typeof checkBuffer> {
    const { cwd, filename, physicalFilename } = this.#context;
    // A code block that a processor cut from another file is nothing that CI checks.
    if (filename !== physicalFilename) return { findings: [], faults: [] };
    // Text from standard input has a name such as "<text>".
    const file = path.resolve(cwd, /^<\w+>$/.test(filename) ? `${filename}.ts` : filename);
    const measure = (focus: Focus): Facts => factsOfSource(file, this.#context.sourceCode, focus);
    return (this.#result ??= checkBuffer({ path: file, cwd, rules: editorRules, options: this.#options, measure }));
  }
}
