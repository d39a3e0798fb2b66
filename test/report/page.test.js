import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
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

describe.runIf(executablePath)("the report in a browser", () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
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

  const column = (page, section, at) => page.locator(`#${section} tbody td:nth-child(${at})`).allTextContents();

  function improving() {
    const repository = adopted({ ...indebted(), "lib/hot.ts": func("hot", 19) });
    for (const value of [18, 17, 16]) {
      repository.write({ "lib/hot.ts": func("hot", value) }).succeeds("--update");
      repository.commit();
    }
    return repository;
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
  });

  test("a long table shows the rest on request", async () => {
    const page = await open(project({ "a.ts": Array.from({ length: 20 }, (_, at) => func(`f${at}`, 16)).join("") }));
    expect(await column(page, "debts", 2)).toHaveLength(15);
    await page.getByRole("button", { name: "Show 5 more" }).click();
    expect(await column(page, "debts", 2)).toHaveLength(20);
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
    for (const key of ["Escape", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    expect(await column(page, "debts", 2)).toEqual(["charge", "refund"]);
  });

  test("names, paths and reasons stay text", async () => {
    const markup = "</script><img src=x onerror=alert(1)>";
    const file = "<!--<script>/<b>&amp;.ts";
    const repository = adopted({ "a.ts": "" }).write({
      [file]: `run("${markup}", (order) => {\n${branches("x", 20)}});\n`,
    });
    repository.succeeds(["accept", file, "--reason", `${markup}\u202e`]);
    const page = await open(repository);
    const cells = await page.locator("#accepted td").allTextContents();
    expect(cells.slice(0, 3)).toEqual([file, `${markup}\\u202e`, `run("${markup}")`]);
    expect(await page.locator("img, b").count()).toBe(0);
  });

  test("it fits a narrow screen, and is dark on request", async () => {
    const page = await open(improving(), { viewport: { width: 340, height: 700 }, colorScheme: "dark" });
    expect(await page.locator("html").evaluate((root) => root.scrollWidth)).toBe(340);
    const background = await page.locator("body").evaluate((body) => globalThis.getComputedStyle(body).backgroundColor);
    expect(Math.max(...background.match(/\d+/g).map(Number))).toBeLessThan(64);
  });

  test("it says so where there is no history and no debt", async () => {
    const page = await open(project({ "a.ts": "" }));
    const text = await page.locator("main").textContent();
    expect(text).toMatch(/There is no git history yet.*there is no debt/);
    expect(text).not.toMatch(/NaN|undefined|null/);
  });
});
