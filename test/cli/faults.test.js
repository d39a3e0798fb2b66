import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { func, lines } from "../support/code.js";
import { adopted, BIN, ENV, project } from "../support/project.js";

const linux = test.runIf(process.platform === "linux");
const inShell = (repo, script) => repo.spawn("bash", ["-c", script, "-", process.execPath, BIN]);
const many = (count, text) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`src/f${i}.ts`, text(i)]));

/** Runs the command line with a patch to node:fs in place. */
function withFault(repo, args, patch) {
  const preload = `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module"; ${patch}; syncBuiltinESMExports();`;
  return repo.run(args, { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(preload)}` });
}

const IN_PARSER = 'process.argv[1].includes("parser-process")';

describe("hostile sources", () => {
  test("a thousand nested callbacks are measured", () => {
    const text = `${"run(async () => { return await ".repeat(1000)}run(${func("deep", 20).slice(7)})${"})".repeat(1000)}`;
    expect(project({ "a.ts": text }).report().findings).toMatchObject([{ rule: "complexity", value: 20 }]);
  });

  test("files past the limits cost only themselves", () => {
    const repo = project({
      ...many(60, (i) => func(`f${i}`, i === 59 ? 20 : 2)),
      "src/crash.ts": "(".repeat(300_000),
      "src/deep.ts": `x = ${"a + ".repeat(9000)}a;`,
      "src/huge.ts": Buffer.alloc((16 << 20) + 1, " "),
      "src/wide.ts": Buffer.from("let a;", "utf16le"),
    });
    expect(repo.report().findings.map(({ message }) => message)).toEqual([
      expect.stringContaining("crashes the parser"),
      expect.stringContaining("nested more than 8000"),
      expect.stringContaining("f59 has complexity 20"),
      expect.stringContaining("larger than 16 MiB"),
      expect.stringContaining("UTF-16 without a byte order mark"),
    ]);
  });

  test("a file that is unreadable, or vanishes, is named and keeps its entries", () => {
    const repo = adopted();
    const patch = `const read = fs.readFileSync; fs.readFileSync = (file, ...rest) => {
      const code = { "billing.ts": "EACCES", "rates.ts": "ENOENT" }[String(file).split("/").pop()];
      if (code) throw Object.assign(new Error(code), { code });
      return read(file, ...rest);
    }`;
    const { stdout } = withFault(repo, "--update --no-cache", patch);
    expect(stdout).toMatch(/billing\.ts.*\n.*cannot be read \(EACCES\)[^]*rates\.ts.*\n.*vanished/);
    expect(repo.git("status --porcelain")).toBe("");
  });

  test("a preloaded module that opens stdin does not disturb the parsers", () => {
    expect(withFault(adopted(), "--no-cache", "process.stdin")).toMatchObject({ status: 0, stderr: "" });
  });

  linux("a cap on address space changes nothing", () => {
    const repo = adopted().write({ "src/a.ts": func("a", 30), "src/crash.ts": "[".repeat(300_000) });
    expect(inShell(repo, 'ulimit -v 2000000; "$@" --no-cache').stdout).toBe(repo.run().stdout);
  });
});

describe("the cache", () => {
  test("and the number of processes never change a result", () => {
    const repo = project(many(300, (i) => func(`f${i % 280}`, 14 + (i % 4)))).commit();
    const expected = repo.report("--no-cache", { RATCHETLINT_PROCESSES: "1" });
    expect(repo.has(".git/ratchetlint")).toBe(false);
    expect(repo.report("", { RATCHETLINT_PROCESSES: "3" })).toEqual(expected);
    const [file] = fs.readdirSync(repo.path(".git/ratchetlint"));
    expect(repo.report()).toEqual(expected);
    repo.edit(`.git/ratchetlint/${file}`, (text) => text.replaceAll('"value":16', '"value":15'));
    expect(repo.report()).toEqual(expected);
    expect(repo.report("--cache-dir src/f0.ts/below-a-file")).toEqual(expected);
  });

  test("spares a warm run the parser", () => {
    const repo = adopted();
    const noParser = `if (${IN_PARSER}) process.exit(1)`;
    expect(withFault(repo, "", noParser).status).toBe(0);
    expect(withFault(repo, "--no-cache", noParser)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("parser could not run"),
    });
  });

  test("does not keep facts under the id of content that was saved over meanwhile", () => {
    const repo = project({ "a.ts": func("a", 20) }).commit();
    const savedOver = `const read = fs.readFileSync; fs.readFileSync = (file, ...rest) => String(file).endsWith("a.ts") && ${IN_PARSER} ? Buffer.from("") : read(file, ...rest)`;
    expect(withFault(repo, "", savedOver).status).toBe(0);
    expect(repo.errors()).toEqual(["new complexity a.ts a >20"]);
  });
});

describe("an update", () => {
  const improved = () => adopted().write({ "src/billing.ts": func("charge", 16), "src/rates.ts": lines("rate", 850) });
  const atSecondDraft = (fault) =>
    `let drafts = 0; const write = fs.writeFileSync; fs.writeFileSync = (file, text, ...rest) => {
      if (String(file).includes(".ratchets") && ++drafts === 2) { write(file, text.slice(0, 9)); ${fault} }
      return write(file, text, ...rest);
    }`;

  test("on a full disk changes no file", () => {
    const repo = improved();
    const result = withFault(repo, "--update", atSecondDraft('throw new Error("ENOSPC: no space left")'));
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("no space left") });
    expect(repo.git("status --porcelain .ratchets")).toBe("");
  });

  test("that is killed leaves whole baselines, and nothing in the way of the next", () => {
    const repo = improved();
    expect(withFault(repo, "--update", atSecondDraft('process.kill(process.pid, "SIGKILL")')).status).not.toBe(0);
    expect(repo.git("diff --stat .ratchets")).toBe("");
    repo.succeeds("--update");
    expect(repo.git("status --porcelain .ratchets")).toBe(
      " M .ratchets/complexity.tsv\n M .ratchets/module-size.tsv\n",
    );
  });

  test("whose second rename is refused puts the first file back", () => {
    const repo = improved();
    const refusing = `let renames = 0; const rename = fs.renameSync; fs.renameSync = (from, to) => {
      if (to.includes(".ratchets") && ++renames > 1) throw new Error("EPERM: operation not permitted");
      rename(from, to);
    }`;
    expect(withFault(repo, "--update", refusing)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("EPERM"),
    });
    expect(repo.git("status --porcelain .ratchets")).toBe("");
  });

  linux("that is interrupted ends after its last file, and leaves no draft", () => {
    const repo = improved();
    expect(withFault(repo, "--update", atSecondDraft('process.kill(process.pid, "SIGINT")')).signal).toBe("SIGINT");
    expect(repo.git("status --porcelain .ratchets")).toBe(
      " M .ratchets/complexity.tsv\n M .ratchets/module-size.tsv\n",
    );
  });

  test("beside others loses nothing", async () => {
    const repo = adopted(many(5, (i) => func(`f${i}`, 30))).write(many(5, (i) => func(`f${i}`, 20)));
    const start = (file) =>
      once(spawn(process.execPath, [BIN, "--update", file], { cwd: repo.dir, env: ENV, stdio: "ignore" }), "exit");
    await Promise.all(Object.keys(many(5, String)).map(start));
    expect(repo.errors()).toEqual([]);
  });
});

describe("the terminal", () => {
  linux("a closed pipe keeps the verdict, and a full device is exit 2", () => {
    const repo = project(many(400, (i) => func(`f${i}`, 16)));
    expect(inShell(repo, 'set -o pipefail; "$@" --format json | head -c 1')).toMatchObject({ status: 1, stderr: "" });
    expect(inShell(repo, '"$@" src/f0.ts > /dev/full')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Cannot write the report"),
    });
  });

  test("progress shows only in a terminal, after a second, and is wiped before the report", () => {
    const repo = project({ "a.ts": "" });
    const stderrWith = (tty, seconds) =>
      withFault(
        repo,
        "",
        `process.stderr.isTTY = ${tty}; process.uptime = () => ${seconds}; process.env.TERM = "xterm"`,
      ).stderr;
    expect(stderrWith(true, 1.5)).toBe("\r\u001b[KParsing 1 of 1 files\r\u001b[K");
    expect(stderrWith(true, 0.5) + stderrWith(false, 1.5)).toBe("");
  });

  test("colour is for terminals, and NO_COLOR wins", () => {
    const repo = project({ "a.ts": "" });
    const coloured = (env) => repo.succeeds("", env).includes("\u001b[");
    expect([{ CI: "true" }, { FORCE_COLOR: "1" }, { FORCE_COLOR: "1", NO_COLOR: "1" }].map(coloured)).toEqual([
      false,
      true,
      false,
    ]);
  });
});
