import { Command, Option } from "commander";
import { reporters } from "../reporters/index.js";
import { rules } from "../rules/index.js";
import { checkCommand } from "./check.js";
import { fromOption } from "./from.js";
import { print } from "./terminal.js";

/** A command's work, which ends in its exit code. */
type Action = (...args: never[]) => Promise<number>;

const FOOTER = `
Exit codes: 0 no errors, 1 errors found, 2 could not run.
"ratchetlint <command> --help" lists a command's options. Without a command, "check" runs; with --fix, "fix" does.`;

/** Declares the commands. Each but `check` is loaded only when it runs. */
export function createProgram(exitWith: (code: number) => void): Command {
  const program = new Command("ratchetlint")
    .description("Stops a codebase from getting worse: what is over its limit may shrink or move, but never grow.")
    .version(VERSION, "-v, --version", "print the version")
    .addHelpText("after", () => `\n${ruleList()}\n${FOOTER}`)
    .configureOutput({ writeOut: print, outputError: () => undefined })
    .enablePositionalOptions()
    .exitOverride();
  const command = (usage: string, description: string, load: () => Promise<Action> | Action): Command =>
    program
      .command(usage)
      .description(description)
      .action(async (...args: unknown[]) => exitWith(await (await load())(...(args as never[]))));

  command("check [paths...]", "check the project against its baselines", () => checkCommand)
    .option("--update", "tighten the baselines, then report what is left")
    .option("--base <ref>", "judge only the change since the merge base with <ref>")
    .addOption(new Option("--staged", "judge only what is staged, against HEAD").conflicts(["base", "update"]))
    .option("--allow-loosening", 'with --base or --staged: report "loosened" as a note')
    .addOption(new Option("--stale <level>", "how to treat gains that are not recorded").choices(["error", "warn"]))
    .addOption(new Option("--format <name>", "the report's format").choices(Object.keys(reporters)).default("text"))
    .option("--output <file>", "write that format to the file, and text to the terminal")
    .addOption(fromOption());

  command(
    "fix [paths...]",
    "refactor what is new or grew, tighten the baselines, report what is left",
    async () => (await import("./fix.js")).fixCommand,
  )
    .option("--base <ref>", "only what the change since the merge base with <ref> made worse")
    .option("--all", "frozen debts too, down to the limit")
    .addOption(ruleOption("fix only this rule's debts"))
    .option("--tool <pattern>", 'move these inline cases, where "*" matches anything; may be repeated', repeated)
    .option("--to <file>", "the pack that inline cases move into")
    .option("--dry-run", 'print a patch that "git apply" takes, and write nothing')
    .addOption(new Option("--format <name>", "the report's format").choices(Object.keys(reporters)).default("text"));

  command(
    "init [dir]",
    "write a config, and freeze each rule that has no baseline",
    async () => (await import("./init.js")).initCommand,
  )
    .option("--upgrade", "raise the config's version, and record what it counts differently")
    .option("--agents", "also write a section of AGENTS.md, for coding agents")
    .addOption(ruleOption("freeze only this rule"))
    .addOption(fromOption());

  command(
    "accept <paths...>",
    "record new or grown debt, on purpose",
    async () => (await import("./accept.js")).acceptCommand,
  )
    .requiredOption("--reason <text>", "why; it is stored beside each entry")
    .option("--until <YYYY-MM-DD>", "the last day on which it passes, in UTC")
    .option("--owner <text>", "who answers for it")
    .addOption(ruleOption("accept only this rule's debts"))
    .addOption(fromOption());

  command("catalog [paths...]", "list the tools", async () => (await import("./catalog.js")).catalogCommand)
    .addOption(new Option("--format <name>", "the list's format").choices(["text", "json"]).default("text"))
    .option("--list <name>", "only the tools in this list of a registry")
    .option("--tag <tag>", "only the tools with this tag: a value, a flag's key, or key=value");
  command(
    "explain <file[:line]>",
    "say why a value is what it is, and where its limit comes from",
    async () => (await import("./explain.js")).explainCommand,
  ).addOption(new Option("--format <name>", "the explanation's format").choices(["text", "json"]).default("text"));
  command(
    "doctor",
    "examine the set-up; exit 1 when something is broken",
    async () => (await import("./doctor.js")).doctorCommand,
  );
  command(
    "report",
    "write an HTML page of the debt and its history",
    async () => (await import("./report.js")).reportCommand,
  ).requiredOption("--output <file>", "where to write the page");

  for (const each of program.commands) {
    each.option("--no-cache", "neither read nor write the cache");
    each.option("--cache-dir <dir>", "keep the cache here, not in git's folder");
  }
  return program;
}

function ruleOption(description: string): Option {
  // The names are checked once the config, which may add linters, is known.
  return new Option("--rule <name>", `${description}; may be repeated`).argParser(repeated);
}

function repeated(value: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), value];
}

function ruleList(): string {
  const width = Math.max(...rules.map(({ name }) => name.length));
  return ["Rules:", ...rules.map(({ name, summary }) => `  ${name.padEnd(width)}  ${summary}`)].join("\n");
}
