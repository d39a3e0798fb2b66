const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

let holders = 0;

/** Runs synchronous work to its end. A signal that arrives meanwhile ends the process afterwards. */
export function withoutInterruption<T>(work: () => T): T {
  if (holders++ === 0) for (const signal of SIGNALS) process.on(signal, passOn);
  try {
    return work();
  } finally {
    // Node looks for signals once in each turn of its loop, and this turn may be past that point.
    setImmediate(() => setImmediate(release));
  }
}

function release(): void {
  if (--holders === 0) for (const signal of SIGNALS) process.off(signal, passOn);
}

/** A program that uses the library may handle the signal itself, and has then been told of it too. */
function passOn(signal: NodeJS.Signals): void {
  process.off(signal, passOn);
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}
