import { parsers } from "../project/measure/parsers.js";

// For a caller that runs many commands in one process, and would keep the parser processes between them.
export { parsers };

/** With one of these flags, some files will have to be parsed. */
const NEEDS_PARSER = /^--(no-cache|base|staged)(=|$)/;

/** Runs the command line. A parser process takes long to start, so it does that while the rest is loaded. */
export async function start(args: readonly string[]): Promise<void> {
  const release = parsers.hold();
  try {
    if (args.some((arg) => NEEDS_PARSER.test(arg))) parsers.warmUp();
    const { main } = await import("./main.js");
    await main(args);
  } finally {
    release();
  }
}
