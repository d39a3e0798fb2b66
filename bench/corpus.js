import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import glob from "fast-glob";
import { ROOT } from "../scripts/build-id.js";
import { ENV } from "./measure.js";

export const RATCHETLINT = [process.execPath, path.join(ROOT, "bin/ratchetlint.js")];
const SOURCE = /\.([cm]?[jt]s|[jt]sx|go|vue|svelte)$/;

export function git(cwd, ...args) {
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "gc.auto=0"];
  return execFileSync("git", [...identity, ...args], { cwd, encoding: "utf8", maxBuffer: Infinity });
}

export function sourcesIn(folder) {
  const files = fs.existsSync(path.join(folder, ".git"))
    ? git(folder, "ls-files", "-z").split("\0")
    : glob.sync("**", { cwd: folder, dot: true, ignore: ["**/node_modules/**"] });
  return files.filter(
    (file) => SOURCE.test(file) && fs.lstatSync(path.join(folder, file), { throwIfNoEntry: false })?.isFile(),
  );
}

/** Makes a repository of `files` (a path, and its text), with its debts frozen under version 2 and committed. */
export function frozenRepository(folder, files) {
  for (const [file, text] of files) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  }
  fs.writeFileSync(path.join(folder, "ratchetlint.config.json"), JSON.stringify({ version: 2 }));
  git(folder, "init", "-q", "-b", "main");
  execFileSync(RATCHETLINT[0], [RATCHETLINT[1], "init", "--no-cache"], { cwd: folder, env: ENV });
  git(folder, "add", "-A", "--force");
  git(folder, "commit", "-q", "-m", "Freeze");
  git(folder, "repack", "-adq");
  return folder;
}

/** The sources of a folder, `copies` times over. A comment makes each copy of a file distinct. */
export function* copiesOf(folder, copies) {
  for (const file of sourcesIn(folder)) {
    const text = fs.readFileSync(path.join(folder, file), "utf8");
    if (copies === 1) yield [file, text];
    else for (let copy = 0; copy < copies; copy++) yield [`copy-${copy}/${file}`, `${text}\n// ${copy} ${file}\n`];
  }
}

/** Commits an edit of `count` files, spread evenly over the project, that changes no measure. */
export function commitEdits(folder, count) {
  const files = sourcesIn(folder).filter((file) => !/\.d\.ts$|(^|\/)(dist|vendor|testdata)\//.test(file));
  for (let at = 0; at < count; at++) {
    const file = path.join(folder, files[Math.floor(((at + 0.5) * files.length) / count)]);
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(/\n?$/, " $&"));
  }
  git(folder, "commit", "-q", "-a", "-m", "Edit");
}
