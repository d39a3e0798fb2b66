// Projects with reports of the real ESLint.
import { ESLint } from "eslint";
import { statements } from "../support/code.js";
import { project } from "../support/project.js";

export const FROM = "--from eslint=../eslint.json";

/** A function with that many findings of no-console. */
export const noisy = (name, logs, word = name) =>
  `export function ${name}(order) {\n${statements(word, 6)}${"  console.log(order);\n".repeat(logs)}}\n`;

export async function lint(repository, files = ["."]) {
  const overrideConfig = { rules: { "no-console": "warn", "no-debugger": "error" } };
  const results = await new ESLint({ cwd: repository.dir, overrideConfigFile: true, overrideConfig }).lintFiles(files);
  return repository.write({ "../eslint.json": JSON.stringify(results) });
}

/** A repository whose findings are frozen on main, with a new branch checked out. */
export async function frozen(
  files = { "a.js": noisy("load", 2) + noisy("save", 1), "b.js": noisy("send", 1) },
  config,
) {
  const repository = await lint(project(files).commit());
  if (config) repository.config(config);
  repository.succeeds(`init ${FROM}`);
  repository.commit().git("checkout -q -b change");
  return repository;
}
