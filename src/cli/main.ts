import { CommanderError } from "commander";
import { suggestName } from "../nearest.js";
import { plain } from "../plain.js";
import { exists } from "../project/files/root.js";
import { preloadUnderYarn } from "../project/measure/runtime.js";
import { messageOf, Refusal } from "../refusal.js";
import { createProgram } from "./program.js";
import { printAside } from "./terminal.js";

const OWN_WORDS = ["help", "-h", "--help", "-v", "--version"];

/** Runs the command line, and leaves its verdict in `process.exitCode`. */
export async function main(given: readonly string[]): Promise<void> {
  const args = withFixSpelledOut(given);
  const program = createProgram((code) => (process.exitCode ??= code));
  const commands = program.commands.map((command) => command.name());
  // Only a first word can be a command, so that `ratchetlint --update report` means the folder.
  const [first = ""] = args;
  const named = [...OWN_WORDS, ...commands].includes(first);
  try {
    if (!named && /^[a-z]+$/.test(first) && !exists(first)) {
      const isFlag =
        program.commands.some(({ options }) => options.some(({ long }) => long === `--${first}`)) ||
        first === "version";
      const remedy = isFlag ? `Did you mean "--${first}"?` : suggestName(first, commands);
      throw new Refusal(`"${first}" is neither a path nor a command.\n${remedy}`);
    }
    await preloadUnderYarn();
    await program.parseAsync(named ? args : ["check", ...args], { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    process.exitCode = 2;
    const lines = explain(error, named ? first : "check").split("\n");
    printAside(`ratchetlint: ${lines.map(plain).join("\n")}\n`);
  }
}

/** `--fix` is the command `fix`. Where the working folder holds a path of that name, the bare word is that path. */
function withFixSpelledOut(args: readonly string[]): readonly string[] {
  const flag = args.indexOf("--fix");
  if (flag === -1 || args.slice(0, flag).includes("--")) {
    return args[0] === "fix" && exists("fix") ? ["check", ...args] : args;
  }
  const rest = args.toSpliced(flag, 1);
  const namesCommand = args[0] === "check" || (args[0] === "fix" && !exists("fix"));
  return ["fix", ...rest.slice(namesCommand ? 1 : 0)];
}

function explain(error: unknown, command: string): string {
  if (error instanceof Refusal) return error.message;
  if (error instanceof CommanderError) {
    if (command === "help") return 'There is no such command.\nSee "ratchetlint --help".';
    return `${error.message.replace(/^error: /, "")}\nSee "ratchetlint ${command} --help".`;
  }
  const detail = process.env.RATCHETLINT_DEBUG && error instanceof Error ? error.stack : undefined;
  return `${detail ?? messageOf(error)}\nThis was not foreseen. Please report it, with the output under RATCHETLINT_DEBUG=1.`;
}
