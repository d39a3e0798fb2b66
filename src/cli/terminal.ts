import picocolors from "picocolors";
import type { Colors } from "picocolors/types.js";
import type { Progress } from "../project/measure/measurer.js";
import { codeOf, messageOf } from "../refusal.js";

const QUIET_MS = 1000;
const CLEAR_LINE = "\r\u001b[K";

let progressShown = false;

/** Colour in a terminal only. picocolors alone would also colour pipes wherever CI is set. */
export function colorsForStdout(): Colors {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const { isTTY = false } = process.stdout as { isTTY?: boolean };
  const wanted = FORCE_COLOR === undefined ? isTTY && TERM !== "dumb" : !["0", "false"].includes(FORCE_COLOR);
  return picocolors.createColors(wanted && !NO_COLOR);
}

export const noColors: Colors = picocolors.createColors(false);

function write(stream: NodeJS.WriteStream, text: string): void {
  if (progressShown) process.stderr.write(CLEAR_LINE);
  progressShown = false;
  if (stream.listenerCount("error") === 0) stream.on("error", onWriteError);
  stream.write(text);
}

/** A reader that has seen enough, such as `head`, is no fault, and leaves the verdict as it is. */
function onWriteError(error: Error): void {
  if (codeOf(error) === "EPIPE" || process.exitCode === 2) return;
  process.exitCode = 2;
  printAside(`ratchetlint: Cannot write the report: ${messageOf(error)}.\nSend it somewhere that has room.\n`);
}

export const print = (text: string): void => write(process.stdout, text);
export const printAside = (text: string): void => write(process.stderr, text);

/** A line on stderr that counts files or other work, once a run in a terminal has taken a second. */
export function progressLine(doing = "Parsing", things = "files"): Progress {
  let next = QUIET_MS;
  return (done, total) => {
    const now = process.uptime() * 1000;
    if (now < next || !process.stderr.isTTY || process.env.TERM === "dumb") return;
    next = now + 100;
    process.stderr.write(`${CLEAR_LINE}${doing} ${done} of ${total} ${things}`);
    progressShown = true;
  };
}
