// The commands of docs/linters.md, as they are written, with the real tsc and ESLint.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { BIN, project, ROOT } from "../support/project.js";

const page = fs.readFileSync(path.join(ROOT, "docs/linters.md"), "utf8");

function blocksUnder(heading, language = "bash") {
  const section = page.split(/^## /m).find((text) => text.startsWith(heading));
  return [...section.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g"))].map(([, code]) => code);
}

const [PIPEFAIL, ESLINT_PIPE, TSC_PIPE] = blocksUnder("Exit codes")[0].split("\n");

const PROGRAMS = {
  ratchetlint: BIN,
  eslint: path.join(ROOT, "node_modules/eslint/bin/eslint.js"),
  tsc: path.join(ROOT, "node_modules/typescript/bin/tsc"),
};

/** Runs a script in which `npx` finds these programs, with no time spent on starting npm. */
function shell(repository, script, programs = {}) {
  const npx = 'npx() { local program="program_$1"; shift; node "${!program}" "$@"; }';
  const paths = Object.entries({ ...PROGRAMS, ...programs }).map(([name, file]) => [`program_${name}`, file]);
  const env = { ...Object.fromEntries(paths), NODE_EXTRA_CA_CERTS: undefined };
  return repository.spawn("bash", ["-c", `${npx}\n${script}`], env);
}

test("turning on strict", () => {
  const [freeze, check, tighten] = blocksUnder("Turn on");
  const compilerOptions = { strict: false, types: [], lib: ["es5"], skipLibCheck: true };
  const repository = project({
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "a.ts": "export function add(a, b) {\n  return a + b;\n}\n",
  }).commit();
  expect(shell(repository, freeze).status).toBe(0);
  expect(repository.commit().entries("tsc")).toEqual(["a.ts\tadd\tTS7006\t2"]);

  const killed = repository.write({ "../killed.js": 'process.kill(process.pid, "SIGKILL");' }).path("../killed.js");
  expect(shell(repository, tighten, { tsc: killed }).status).toBe(2);
  expect(shell(repository, `${PIPEFAIL}\n${TSC_PIPE}`).status).toBe(0);

  repository.write({ "b.ts": "export const none: string = null;\n" });
  expect(shell(repository, check)).toMatchObject({ status: 1, stdout: expect.stringContaining("tsc/TS2322") });

  repository.write({ "a.ts": "export const add = (a: number, b: number) => a + b;\n", "b.ts": null });
  expect(shell(repository, tighten).status).toBe(0);
  expect(repository.entries("tsc")).toEqual([]);
});

test("phasing in an ESLint rule", () => {
  const [freeze, check, acceptNext] = blocksUnder("Phase in");
  const config = (rules) => ({ "eslint.config.mjs": `export default [{ rules: ${JSON.stringify(rules)} }];\n` });
  const send = (more) => ({
    "src/send.js": `export function send(order) {\n  console.log(order == 1);\n${more}}\n`,
  });
  const repository = project({ ...config({ "no-console": "warn" }), ...send("") }).commit();
  expect(shell(repository, freeze).status).toBe(0);
  repository.commit().git("update-ref refs/remotes/origin/main HEAD");

  const [output] = blocksUnder("Phase in", "text");
  const grown = shell(repository.write(send("  console.warn(order);\n")), check);
  expect(grown).toMatchObject({ status: 1, stdout: expect.stringContaining(output) });

  repository.write({ ...config({ "no-console": "warn", eqeqeq: "error" }), ...send("") });
  expect(shell(repository, acceptNext).status).toBe(0);
  expect(shell(repository, `${PIPEFAIL}\n${ESLINT_PIPE}`).status).toBe(0);
  expect(shell(repository.write(config({ "no-such-rule": "warn" })), check).status).toBe(2);
});
