import { Refusal } from "../../refusal.js";
import { CONFIG_FILE } from "../../project/config/schema.js";
import type { Problem } from "./model.js";

export type Attempt<T> = { value: T; error?: undefined } | { value?: undefined; error: string };

/** Collects what is wrong, so that one fault does not hide the next. */
export class Problems {
  readonly #byMessage = new Map<string, Problem>();

  get all(): Problem[] {
    return [...this.#byMessage.values()];
  }

  add(severity: Problem["severity"], message: string, fix: string): void {
    this.#byMessage.set(message, { severity, message, fix });
  }

  /** Runs a step of the check. Where that would end the check, it records why and gives the error instead. */
  async attempt<T>(step: () => T | Promise<T>): Promise<Attempt<T>> {
    try {
      return { value: await step() };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // A refusal is its cause and then its remedy, but a config's may list several causes instead.
      const [first = "", ...rest] = error.message.split("\n");
      const [file = CONFIG_FILE] = first.split(": ");
      const causes = [first, ...rest.filter((line) => line.startsWith(`${file}:`))];
      const fix = rest.filter((line) => !causes.includes(line)).join(" ") || `Edit ${file}, and run this again.`;
      for (const cause of causes) this.add("broken", cause, fix);
      return { error: first };
    }
  }
}
