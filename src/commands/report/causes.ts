import { memoize } from "../../collections.js";
import type { Settings } from "../../project/config/settings.js";
import { exclusionsOf } from "../../project/files/scope.js";
import type { Allowance } from "../../ratchets/entry.js";
import type { KnownRule } from "../../rules/index.js";
import { isLinter } from "../../rules/linter.js";
import { languageOf } from "../../syntax/languages.js";
import type { Snapshot } from "./snapshots.js";

/** How a config treats one file under one rule. */
interface Treatment {
  /** Infinite where the file is not checked. */
  limit: number;
  /** Whatever else decides what is found there, and how it is counted. */
  method: string;
}

/** One step of a baseline's history. */
export interface HistoryStep {
  before: Snapshot;
  after: Snapshot;
  /** The config under which the baseline was last written, which may be older than `before`. */
  writtenUnder: Settings;
}

/** These bear on what a debt costs, and never on whether it is one. */
const NOT_METHOD_OPTIONS = new Set(["level", "max", "baseline", "hardCap", "headroom"]);

/** Tells what a change of the config did to one rule's baseline from what work on the code did. */
export class Causes {
  readonly #rule: KnownRule;
  readonly #treatments = memoize((settings: Settings) => treatmentsUnder(settings, this.#rule));

  constructor(rule: KnownRule) {
    this.#rule = rule;
  }

  /** Whether the config explains that this is on one side of the step and not on the other. */
  isDueToConfig({ before, after, writtenUnder }: HistoryStep, { file, value }: Allowance): boolean {
    if (before.settings.version !== after.settings.version) return true;
    const { method } = this.#treatments(after.settings)(file);
    return [writtenUnder, before.settings, after.settings].some((settings) => {
      const treatment = this.#treatments(settings)(file);
      return (value ?? 1) <= treatment.limit || treatment.method !== method;
    });
  }

  /** Whether the step itself changed how the config treats any file that has an entry. */
  reconfigures({ before, after }: HistoryStep): boolean {
    if (before.settings === after.settings) return false;
    return [...before.allowances, ...after.allowances].some(({ file }) => {
      const old = this.#treatments(before.settings)(file);
      const { limit, method } = this.#treatments(after.settings)(file);
      return limit !== old.limit || method !== old.method || before.settings.version !== after.settings.version;
    });
  }
}

function treatmentsUnder(settings: Settings, rule: KnownRule): (file: string) => Treatment {
  const { config } = settings;
  const whyOut = exclusionsOf(config, { isGenerated: () => false });
  return memoize((file) => {
    if (!settings.rules.includes(rule)) return { limit: Infinity, method: "" };
    // Such are a name in a list and a linter's finding in another language. Any key of the config may bear on them.
    if (!languageOf(file)) return { limit: 0, method: JSON.stringify(config) };
    const options = settings.at(file).of(rule);
    const isChecked = options.level !== "off" && whyOut(file) === undefined;
    const method = Object.entries(options).filter(([name]) => !NOT_METHOD_OPTIONS.has(name));
    return {
      limit: isChecked ? (limitAt(settings, rule, file) ?? 0) : Infinity,
      method: JSON.stringify([method, rule.kind === "project" && config.registries]),
    };
  });
}

/** Undefined for a rule that has no limit. */
export function limitAt(settings: Settings, rule: KnownRule, file: string): number | undefined {
  return settings.at(file).of(rule).max as number | undefined;
}

export const isValued = (rule: KnownRule): boolean => rule.columns.endsWith("value") || isLinter(rule);
