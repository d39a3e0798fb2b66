import { expect, test } from "vitest";
import { func } from "../support/code.js";
import { adopted, project } from "../support/project.js";
import { checkout, MINUTES } from "./installed.js";
import { isInstalled } from "../support/programs.js";

test.runIf(isInstalled("pre-commit"))("pre-commit builds the repository's hooks, which stop growth", MINUTES, () => {
  const source = checkout();
  const hooks = [{ id: "ratchetlint" }, { id: "ratchetlint-staged" }];
  const repos = [{ repo: source.dir, rev: source.git("rev-parse HEAD").trim(), hooks }];
  const app = adopted({ "a.ts": func("a", 20), ".pre-commit-config.yaml": JSON.stringify({ repos }) });
  // Older versions of nodeenv fail in a folder whose name has a space.
  const env = {
    PRE_COMMIT_HOME: project().path("../home"),
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
  };
  const outcomes = () => {
    const { stdout } = app.spawn("pre-commit", ["run"], env);
    return stdout.match(/(Passed|Failed)$/gm) ?? stdout;
  };
  expect(outcomes()).toEqual(["Passed", "Passed"]);
  app.write({ "a.ts": func("a", 21) }).git("add -A");
  expect(outcomes()).toEqual(["Failed", "Failed"]);
});
