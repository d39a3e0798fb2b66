import { CommanderError } from "commander";
import { messageOf, Refusal } from "../refusal.js";
import { plain } from "../plain.js";
import { createProgram } from "./program.js";
import { printAside } from "./terminal.js";

const OWN_WORDS = ["help", "-h", "--help", "-v", "--version"];

/** Runs the command line, and leaves its verdict in `process.exitCode`. */
export async function main(args: readonly string[]): Promise<void> {
  const program = createProgram((code) => (process.exitCode ??= code));
  // Only a first word can be a command, so that `ratchetlint --update report` means the folder.
  const named = [...OWN_WORDS, ...program.commands.map((command) => command.name())].includes(args[0] ?? "");
  const words = named ? args : ["check", ...args];
  try {
    await program.parseAsync(words, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    process.exitCode = 2;
    printAside(
      `ratchetlint: ${explain(error, words[0] ?? "")
        .split("\n")
        .map(plain)
        .join("\n")}\n`,
    );
  }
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
