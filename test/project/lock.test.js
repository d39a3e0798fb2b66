import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { withLock } from "../../src/project/files/lock.js";
import { project } from "../support/project.js";

test("a holder keeps the lock for as long as it works", async () => {
  vi.useFakeTimers({ toFake: ["Date", "setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  const { dir } = project();
  const order = [];
  let contender;
  await withLock(dir, dir, async () => {
    vi.advanceTimersByTime(600_000);
    contender = withLock(dir, dir, async () => order.push("contender"));
    await sleep(20);
    order.push("holder");
  });
  await contender;
  expect(order).toEqual(["holder", "contender"]);
});
