import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { branches, func, indebted } from "../support/code.js";
import { adopted, project } from "../support/project.js";

const executablePath = (process.env.PATH ?? "")
  .split(path.delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)))
  .find(existsSync);

// Straight to stderr, because the runner hides the console of a file whose tests are all skipped.
if (!executablePath) process.stderr.write("Skipping the report's browser tests: there is no chromium on the PATH.\n");

const PHONE = { viewport: { width: 340, height: 700 }, hasTouch: true, isMobile: true };

const dayFromNow = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

describe.runIf(executablePath)("the report in a browser", () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath,
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
    });
  });
  afterAll(() => browser?.close());

  /** Opens a project's report. The test fails on any message, error, dialog or request beside the page itself. */
  async function open(repository, options) {
    repository.succeeds("report --output report.html");
    const url = pathToFileURL(repository.path("report.html")).href;
    const page = await browser.newPage(options);
    const noise = [];
    for (const event of ["console", "pageerror", "dialog"])
      page.on(event, (what) => noise.push(`${event}: ${what.text?.() ?? what}`));
    page.on("request", (request) => request.url() === url || noise.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(noise).toEqual([]);
    });
    await page.goto(url);
    await page.locator(".tile").first().waitFor();
    return page;
  }

  /** What axe-core finds against accessibility. */
  async function violationsOn(page) {
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate("axe.run({ preload: false })");
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }

  const column = (page, section, at) => page.locator(`#${section} tbody td:nth-child(${at})`).allTextContents();

  /** A project whose first baseline is a year old, and was tightened three times on one day. */
  function improving(files = {}) {
    const repository = adopted({ ...indebted(), "lib/hot.ts": func("hot", 19), ...files }, {});
    const commitOn = (date, ...flags) =>
      repository.spawn("git", ["commit", "-qam", "change", ...flags], { GIT_COMMITTER_DATE: date });
    commitOn(`${dayFromNow(-300)}T12:00:00Z`, "--amend");
    for (const value of [18, 17, 16]) {
      repository.write({ "lib/hot.ts": func("hot", value) }).succeeds("--update");
      commitOn(`${dayFromNow(-100)}T12:${60 - value}:00Z`);
    }
    return repository;
  }

  /** One that fills every section. */
  function team() {
    const repository = improving({ "lib/package.json": "{}", CODEOWNERS: "/lib/ @org/tools\n" });
    for (const [name, days] of Object.entries({ late: 3, soon: 10, far: 90 })) {
      repository.write({ [`lib/${name}.ts`]: func(name, 30) });
      repository.succeeds(`accept lib/${name}.ts --reason hotfix --owner @pay --until ${dayFromNow(days)}`);
    }
    repository.edit(".ratchets/complexity.tsv", (text) => text.replace(dayFromNow(3), dayFromNow(-2)));
    return repository.config({ rules: { "module-size": { level: "off" } } });
  }

  test("tables sort and filter", async () => {
    const page = await open(adopted());
    const debts = page.locator("#debts");
    await debts.getByRole("button", { name: "Value" }).click();
    expect(await column(page, "debts", 5)).toEqual(["900", "25", "20", "17", "", ""]);
    await page.keyboard.press("Enter");
    expect(await column(page, "debts", 5)).toEqual(["", "", "17", "20", "25", "900"]);
    expect(await debts.locator("[aria-sort=ascending]").textContent()).toBe("Value");
    await debts.getByRole("searchbox").fill("BILLING complexity");
    expect(await column(page, "debts", 2)).toEqual(["refund", "charge"]);
    expect(await debts.getByRole("status").textContent()).toBe("2 of 6 debts");
    await debts.getByRole("searchbox").fill("the file 900 1.1");
    expect(await column(page, "debts", 1)).toEqual(["src/rates.ts"]);
  });

  test("choosing a file lists its debts alone, until that is undone", async () => {
    const page = await open(project({ "src/index.ts": func("top", 20), "app/src/index.ts": func("inner", 20) }));
    await page.locator("#first").getByRole("button", { name: /^src/ }).click();
    expect(await column(page, "debts", 2)).toEqual(["top"]);
    await page.keyboard.press("Enter");
    expect(await column(page, "debts", 2)).toEqual(["inner", "top"]);
  });

  test("a long table shows the rest on request, and the focus goes on from there", async () => {
    const page = await open(project({ "a.ts": Array.from({ length: 20 }, (_, at) => func(`f${at}`, 16)).join("") }));
    expect(await column(page, "debts", 2)).toHaveLength(15);
    await page.getByRole("button", { name: "Show 5 more" }).click();
    expect(await column(page, "debts", 2)).toHaveLength(20);
    expect(await page.locator(":focus").textContent()).toContain("f15");
  });

  test("the light debt that keeps changing comes first, and its history can be read by keyboard", async () => {
    const page = await open(improving());
    expect((await column(page, "first", 1)).slice(0, 2)).toEqual(["lib/hot.ts", "src/billing.ts"]);
    await page.getByRole("button", { name: "Amount over the limit" }).press("Enter");
    const plot = page.getByRole("slider", { name: "complexity" });
    await plot.locator("svg").waitFor();
    expect(await plot.getAttribute("aria-valuetext")).toMatch(/ 8 over the limit$/);
    await plot.press("Home");
    await plot.press("ArrowRight");
    expect(await plot.getAttribute("aria-valuetext")).toMatch(/ 10 over the limit$/);
  });

  test("the treemap leads by keyboard from a folder to a file's debts", async () => {
    const page = await open(adopted({ ...indebted(), "lib/a.ts": "" }));
    await page.locator(".map [tabindex='0']").press("Enter");
    expect(await page.locator(".crumbs").textContent()).toBe("my project / src");
    for (const key of ["Escape", "ArrowRight", "Enter", "Escape"]) await page.keyboard.press(key);
    await page.setViewportSize({ width: 900, height: 700 });
    await page.waitForFunction("document.querySelector('.tile').offsetWidth < 900");
    expect(await page.locator(":focus").getAttribute("aria-label")).toMatch(/^lib\//);
    for (const key of ["Home", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    expect(await column(page, "debts", 2)).toEqual(["charge", "refund"]);
  });

  test("names, paths and reasons stay text", async () => {
    const markup = "</script><img src=x onerror=alert(1)>";
    const file = "<!--<script>/<b>&amp;.ts";
    const repository = adopted({ "a.ts": "" }).write({
      [file]: `run("${markup}", (order) => {\n${branches("x", 20)}});\n`,
    });
    repository.succeeds(["accept", file, "--reason", `${markup}\u202e\nand more`]);
    const page = await open(repository);
    const cells = await page.locator("#accepted td").allTextContents();
    expect([cells[0], cells[1], cells.at(-1)]).toEqual([`${file}:1`, `run("${markup}")`, `${markup}\\u202e\nand more`]);
    expect(await page.locator("img, b").count()).toBe(0);
  });

  test("the mouse reaches each commit of one day, and dates say that they are UTC", async () => {
    const page = await open(improving());
    const plot = page.getByRole("slider", { name: "complexity" });
    await plot.press("Home");
    const { x, y } = await plot.boundingBox();
    const reached = [];
    await plot.press("ArrowRight");
    const start = (await plot.locator(".cursor").boundingBox()).x;
    for (let offset = 0; offset < 24; offset += 3) {
      await page.mouse.move(Math.max(x, start + offset), y + 40);
      reached.push(await plot.getAttribute("aria-valuenow"));
    }
    expect([...new Set(reached)]).toEqual(["1", "2", "3"]);
    expect(await plot.getAttribute("aria-valuetext")).toMatch(/^\w+ \d+, \d{4} UTC · /);
  });

  test("a relaxed config is marked, and claims no progress", async () => {
    const repository = adopted(indebted(), {}).config({ rules: { complexity: { max: 50 } } });
    repository.succeeds("--update");
    const page = await open(repository.commit());
    expect(await page.locator(".overview").textContent()).toMatch(/Net change0.*The config changed/);
    expect(await page.locator(".down").count()).toBe(0);
    await page.locator(".plot .config").waitFor();
  });

  test("owners are ranked in a table that pastes as Markdown, and what is due comes first", async () => {
    const page = await open(team(), { permissions: ["clipboard-read", "clipboard-write"] });
    expect(await column(page, "packages", 1)).toEqual(["lib", "(root)"]);
    expect(await column(page, "due", 5)).toEqual(["expired 2 days ago", "in 10 days"]);
    await page.locator("#owners").getByRole("button", { name: "Copy" }).click();
    await page.getByText("Copied.").waitFor();
    expect((await page.evaluate("navigator.clipboard.readText()")).split("\n").slice(0, 3)).toEqual([
      "| Owner | Files | Lines | Debts | New or grown | Accepted | Weight | Priority |",
      "| --- | --- | --- | --- | --- | --- | --- | --- |",
      expect.stringMatching(/^\| `@org\/tools` \| 4 \| \d+ \| 4 \| 0 \| 3 \| 7\.1 \| 10\.3 \|$/),
    ]);
    expect(await violationsOn(page)).toEqual([]);
  });

  test("on a phone it fits, hides no column, answers a tap, and is dark on request", async () => {
    const page = await open(team(), { ...PHONE, colorScheme: "dark" });
    expect(await page.locator("html").evaluate((root) => root.scrollWidth)).toBe(340);
    const debts = await page.locator("#debts").innerText();
    for (const words of [/Weight/, /refund/, /frozen/]) expect(debts).toMatch(words);

    const plot = page.getByRole("slider", { name: "complexity" });
    await plot.tap({ position: { x: 50, y: 60 } });
    expect(await plot.getAttribute("aria-valuenow")).toBe("0");
    await page.getByRole("button", { name: /complexity.*later/ }).tap();
    expect(await plot.getAttribute("aria-valuenow")).toBe("1");

    const background = await page.locator("body").evaluate((body) => globalThis.getComputedStyle(body).backgroundColor);
    expect(Math.max(...background.match(/\d+/g).map(Number))).toBeLessThan(64);
    expect(await violationsOn(page)).toEqual([]);
  });

  test("it says so where there is no history and no debt", async () => {
    const page = await open(project({ "a.ts": "" }));
    const text = await page.locator("main").textContent();
    expect(text).toMatch(/There is no git history yet.*there is no debt/);
    expect(text).not.toMatch(/NaN|undefined|null/);
  });
});
