// Throwaway projects, driven through the built command line.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createSyncFn } from "synckit";
import { expect, onTestFinished } from "vitest";
import { indebted } from "./code.js";

export const ROOT = path.join(import.meta.dirname, "../..");
export const BIN = path.join(ROOT, "bin/ratchetlint.js");
const CONFIG = "ratchetlint.config.json";

const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(GIT_|GITHUB_|FORCE_COLOR|NO_COLOR|npm_(package|lifecycle|config_local)|INIT_CWD)/.test(name),
);
export const ENV = {
  ...Object.fromEntries(inherited),
  GIT_CONFIG_GLOBAL: os.devNull,
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.invalid",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.invalid",
};

/** A finding on one line: "grew complexity src/a.ts parse 20>21". */
export function brief({ status, rule, file, subject, allowed, value }) {
  const values = allowed === null && value === null ? null : `${allowed ?? ""}>${value ?? ""}`;
  return [status, rule, file, subject, values].filter((part) => part !== null).join(" ");
}

const runInThread = createSyncFn(path.join(import.meta.dirname, "command-thread.js"), { timeout: 120_000 });

const words = (args) => (Array.isArray(args) ? args : args.split(" ").filter(Boolean));

export class Project {
  constructor(dir) {
    this.dir = dir;
    fs.mkdirSync(dir, { recursive: true });
  }

  path = (file) => path.join(this.dir, file);
  at = (folder) => new Project(this.path(folder));
  has = (file) => fs.existsSync(this.path(file));
  read = (file) => fs.readFileSync(this.path(file), "utf8");
  edit = (file, change) => this.write({ [file]: change(this.read(file)) });

  /** Replaces the config. Its version stays, unless the new one names another. */
  config(config) {
    const [, version] = (this.has(CONFIG) && /"version": ?(\d)/.exec(this.read(CONFIG))) || [];
    return this.write({ [CONFIG]: JSON.stringify({ ...(version && { version: Number(version) }), ...config }) });
  }

  /** A baseline's entries, without its header. */
  entries = (rule) =>
    this.read(`.ratchets/${rule}.tsv`)
      .split("\n")
      .filter((line) => line && !line.startsWith("#"));

  /** Writes files. Null deletes one. */
  write(files) {
    for (const [file, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
      if (content === null) fs.rmSync(this.path(file), { recursive: true });
      else fs.writeFileSync(this.path(file), content);
    }
    return this;
  }

  move(from, to) {
    fs.mkdirSync(path.dirname(this.path(to)), { recursive: true });
    fs.renameSync(this.path(from), this.path(to));
    return this;
  }

  spawn(command, args, env = {}) {
    // Without the extra certificates, which none of this needs, Node starts in half the time.
    const lean = command === process.execPath ? { NODE_EXTRA_CA_CERTS: undefined } : {};
    return spawnSync(command, args, {
      cwd: this.dir,
      env: { ...ENV, ...lean, ...env },
      encoding: "utf8",
      maxBuffer: Infinity,
    });
  }

  git(args) {
    const { status, stdout, stderr } = this.spawn("git", words(args));
    expect(status, stderr + stdout).toBe(0);
    return stdout;
  }

  commit() {
    if (!this.has(".git") && !this.spawn("git", ["rev-parse", "--git-dir"]).stdout) this.git("init -q -b main");
    this.git("add -A");
    this.git("commit -q --allow-empty -m change");
    return this;
  }

  /** Commits, and makes that commit the tip of main. */
  land() {
    this.commit().git("branch -f main");
    return this;
  }

  /** Runs the command in this process. Only with an environment of its own does it get a new one. */
  run(args = "", env = undefined) {
    if (env) return this.isolated(args, env);
    const home = process.cwd();
    process.chdir(this.dir);
    try {
      return runInThread(words(args), ENV, process.cwd());
    } finally {
      process.chdir(home);
    }
  }

  /** Runs the command in a process of its own. */
  isolated(args = "", env = {}) {
    return this.spawn(process.execPath, [BIN, ...words(args)], env);
  }

  /** Runs the command, expects it to succeed, and gives what it printed. */
  succeeds(args, env) {
    const { status, stdout, stderr } = this.run(args, env);
    expect(status, stderr + stdout).toBe(0);
    return stdout;
  }

  report(args = "", env = undefined) {
    const { status, stdout, stderr } = this.run(["--format", "json", ...words(args)], env);
    expect(status, stderr).toBeLessThan(2);
    const report = JSON.parse(stdout);
    expect(report.ok).toBe(status === 0);
    return report;
  }

  /** The findings of one severity, in brief. */
  findings(severity, args) {
    return this.report(args)
      .findings.filter((finding) => finding.severity === severity)
      .map(brief);
  }

  errors = (args) => this.findings("error", args);

  /** Expects exit 2 with no report and no stack trace, and gives the message. */
  refusal(args = "", env = undefined) {
    const { status, stdout, stderr } = this.run(args, env);
    expect({ status, stdout }, stderr).toEqual({ status: 2, stdout: "" });
    expect(stderr).not.toMatch(/^\s+at |not foreseen/m);
    return stderr;
  }
}

/** A folder with these files, outside git, that is removed after the test. */
export function project(files = {}) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "ratchetlint-test-")));
  onTestFinished(() => fs.rmSync(scratch, { recursive: true, force: true }));
  return new Project(path.join(scratch, "my project")).write(files);
}

/** A copy of a folder in fixtures. */
export function fixture(name) {
  const copy = project();
  fs.cpSync(path.join(ROOT, "fixtures", name), copy.dir, { recursive: true });
  return copy;
}

/** A repository whose debts are frozen on main, with a new branch checked out. */
export function adopted(files = indebted(), config = undefined) {
  const repository = project(files).commit();
  if (config) repository.config(config);
  repository.succeeds("init");
  repository.commit().git("checkout -q -b change");
  return repository;
}
