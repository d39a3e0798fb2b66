// Runs the built command line in a worker thread, so that a test can wait for it and pay for no process.
import { runAsWorker } from "synckit";
import { parsers, start } from "../../dist/cli.cjs";

parsers.hold();

runAsWorker(async (args, env, cwd) => {
  // A worker caches the working folder, and Node 20 keeps the old one if it asks while the main thread is in `chdir`.
  process.cwd = () => cwd;
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) process[name].write = (text) => Boolean((printed[name] += text));
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.exitCode = undefined;
  await start(args);
  return { status: process.exitCode ?? 0, ...printed };
});
