import { append, memoize } from "../../collections.js";
import type { Tree } from "../../project/files/tree.js";
import type { Project } from "../../project/project.js";
import { MODULE } from "../../rules/linter.js";
import type { Facts, Span } from "../../syntax/facts.js";
import { isSourceFile } from "../../syntax/languages.js";
import { countBelow } from "../../syntax/lines.js";

/** A function's extent starts at its name, but linters also point at the words before that. */
const MODIFIERS =
  /(?:(?:\b(?:export|default|async|static|get|set|public|private|protected|override|readonly|const|let|var)|\*)\s*)+$/;
const MODIFIERS_LENGTH = 48;

/** One file's text, divided among its named functions and the module around them. */
export class Subjects {
  readonly text: string;
  readonly facts: Facts;
  /** Where each stretch of the text starts, and whose it is. */
  readonly #starts = [0];
  readonly #owners = [MODULE];
  readonly #spans = new Map<string, Span[]>();

  constructor(text: string, facts: Facts) {
    this.text = text;
    this.facts = facts;
    const around: { name: string; end: number }[] = [];
    const closeUpTo = (offset: number): void => {
      for (let last = around.at(-1); last && last.end <= offset; last = around.at(-1)) {
        around.pop();
        this.#hand(last.end, around.at(-1)?.name ?? MODULE);
      }
    };
    for (const { name, extent } of facts.namedFunctions ?? []) {
      const [start, end] = extent;
      closeUpTo(start);
      const modifiers = MODIFIERS.exec(text.slice(Math.max(0, start - MODIFIERS_LENGTH), start))?.[0] ?? "";
      this.#hand(start - modifiers.length, name);
      around.push({ name, end });
    }
    closeUpTo(Infinity);
    for (const [at, owner] of this.#owners.entries()) {
      append(this.#spans, owner, [this.#starts[at] ?? 0, this.#starts[at + 1] ?? text.length]);
    }
  }

  /** The nearest named function. */
  at(offset: number): string {
    return this.#owners[countBelow(this.#starts, offset + 1) - 1] ?? MODULE;
  }

  /** A subject's own text: with its callbacks, and without the named functions in it. Namesakes are one subject. */
  spansOf(subject: string | null): Span[] | undefined {
    return this.#spans.get(subject ?? MODULE);
  }

  textOf(subject: string | null): string | undefined {
    return this.spansOf(subject)
      ?.map((span) => this.text.slice(...span))
      .join("\n");
  }

  /** Gives the text from `offset` on to `owner`. */
  #hand(offset: number, owner: string): void {
    this.#starts.push(Math.max(offset, this.#starts.at(-1) ?? 0));
    this.#owners.push(owner);
  }
}

/** Gives a way to divide any of `files`. One in a language that is not parsed is all module. */
export async function subjectsIn(
  { measurer, settings }: Project,
  tree: Tree,
  files: readonly string[],
  read = (file: string) => tree.read(file),
): Promise<(file: string) => Subjects> {
  const parsed = files.filter((file) => tree.has(file) && isSourceFile(file, settings.version));
  const facts = await measurer.measure(tree, parsed, settings);
  tree.preload(files.filter((file) => tree.has(file)));
  return memoize((file: string) => new Subjects(read(file) ?? "", facts.get(file) ?? {}));
}
