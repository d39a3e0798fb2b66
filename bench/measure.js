import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

const TIME = "/usr/bin/time";
// Loading extra certificates would add the same delay to every Node process, and flatter the ratios.
export const ENV = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NO_COLOR: "1" };

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Runs a command to its end. `megabytes` is the peak of its largest process, where GNU time is there to tell. */
function runOnce({ name, command, cwd, before, ran }, scratch) {
  before?.();
  const usage = path.join(scratch, "usage");
  const withMemory = process.platform === "linux" && existsSync(TIME);
  const [program, ...args] = withMemory ? [TIME, "--quiet", "--format=%M", `--output=${usage}`, ...command] : command;
  const start = performance.now();
  const result = spawnSync(program, args, { cwd, env: ENV, encoding: "utf8", maxBuffer: Infinity });
  const seconds = (performance.now() - start) / 1000;
  // A run that failed early would look fast.
  if (!ran(result))
    throw new Error(
      `${name} did not do its job (exit ${result.status}):\n${result.stderr}${result.stdout.slice(-500)}`,
    );
  return { seconds, megabytes: withMemory ? Number(readFileSync(usage, "utf8")) / 1024 : undefined };
}

/** Runs the contenders in turn, round after round, so that a busy moment of the machine hits them alike. */
export function race(title, contenders, rounds, scratch) {
  const samples = contenders.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, contender] of contenders.entries()) {
      // Round 0 only fills the system's caches. A slow contender sits it out, and runs as often as it can afford.
      if (contender.rounds && (round === 0 || round > contender.rounds)) continue;
      const sample = runOnce(contender, scratch);
      if (round > 0) samples[index].push(sample);
    }
  }
  const seconds = samples.map((list) => median(list.map((sample) => sample.seconds)));
  console.log(`\n${title}\n\n| Run | Median | Ratio | Peak memory |\n| --- | --- | --- | --- |`);
  for (const [index, { name }] of contenders.entries()) {
    const peak = Math.max(...samples[index].map((sample) => sample.megabytes));
    const ratio = (seconds[index] / seconds[0]).toFixed(2);
    console.log(
      `| ${name} | ${seconds[index].toFixed(2)} s | ${ratio} | ${Number.isNaN(peak) ? "" : `${Math.round(peak)} MB`} |`,
    );
  }
}
