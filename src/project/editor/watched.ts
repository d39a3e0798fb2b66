import path, { posix } from "node:path";
import { groupBy } from "../../collections.js";
import { Refusal } from "../../refusal.js";
import type { FileRule } from "../../rules/rule.js";
import { readBaseline, type BaselineFile } from "../baselines/files.js";
import { settingsOnDisk } from "../config/read.js";
import { configOf, type Settings } from "../config/settings.js";
import { Attributes, ATTRIBUTES_FILE } from "../files/attributes.js";
import { readIfPresent } from "../files/disk.js";
import { folderWith, relativeTo } from "../files/root.js";
import { exclusionsOf, type WhyOut } from "../files/scope.js";
import type { Tree } from "../files/tree.js";
import type { Location } from "../git/repository.js";
import { leftOutOfCheckout, stepsTo } from "../git/stored.js";
import { untilChanged } from "./stamps.js";

// Configs and baselines for a process that lives for days, such as an editor's: each is read again when it changes.

export interface WatchedConfig {
  settings: Settings;
  whyOut: WhyOut;
}

export function watchedConfig(root: string): WatchedConfig | Refusal {
  return untilChanged(`config\0${root}`, (dependOn) => {
    const settings = settingsOnDisk(root, storedFiles(root, dependOn));
    return { settings, whyOut: exclusionsOf(settings.config, { isGenerated: (file) => isGenerated(root, file) }) };
  });
}

/** Gives the part of a baseline that concerns one file. */
export function watchedBaseline(
  root: string,
  rule: FileRule,
  settings: Settings,
): ((file: string) => BaselineFile) | Refusal {
  const key = [rule.name, root, settings.version, configOf(rule, settings.config)?.baseline].join("\0");
  return untilChanged(key, (dependOn) => {
    const baseline = readBaseline({ tree: storedFiles(root, dependOn), settings }, rule);
    const byFile = groupBy(baseline.entries, (entry) => entry.file);
    return (file) => (baseline.isNameList ? baseline : { ...baseline, entries: byFile.get(file) ?? [] });
  });
}

function isGenerated(root: string, file: string): boolean {
  const answer = untilChanged(`generated\0${root}\0${file}`, (dependOn) => {
    const read = (name: string): string | undefined => readWatched(path.join(root, name), dependOn);
    const paths = stepsTo(file).map((step) => posix.join(posix.dirname(step), ATTRIBUTES_FILE));
    return new Attributes({ paths, read }, { prefix: locationOf(root)?.prefix ?? "", localAttributes: "" }).isGenerated(
      file,
    );
  });
  return answer === true;
}

function storedFiles(root: string, dependOn: (file: string) => void): Pick<Tree, "stored"> {
  const fromIndex = (file: string): string | undefined => {
    const location = locationOf(root);
    if (!location) return undefined;
    try {
      const text = leftOutOfCheckout(location, file);
      if (text !== undefined) dependOn(path.join(location.top, ".git", "index"));
      return text;
    } catch (error) {
      // An editor works without git.
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  };
  return { stored: (file) => readWatched(path.join(root, file), dependOn) ?? fromIndex(file) };
}

function readWatched(file: string, dependOn: (file: string) => void): string | undefined {
  dependOn(file);
  return readIfPresent(file);
}

function locationOf(root: string): Location | undefined {
  const top = folderWith(".git", root);
  if (top === undefined) return undefined;
  return { root, top, prefix: top === root ? "" : `${relativeTo(top, root)}/` };
}
