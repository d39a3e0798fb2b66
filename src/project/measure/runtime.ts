// What the command and its parser processes ask of the Node.js that runs them.

/**
 * Both are built as CommonJS, and Yarn's Plug'n'Play finds the parts of an ES module only for a real `import()`.
 * After that it can be required. A broken install is reported where the parser is first used.
 */
export async function preloadUnderYarn(): Promise<void> {
  if (process.versions.pnp !== undefined) await import("oxc-parser").catch(() => undefined);
}

/** A check is too short to repay eager optimisation, and V8's compiler takes a core from git and the parsers. */
export function optimiseSparingly(): void {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--no-turbo-inlining");
  const isNode20 = process.versions.node.startsWith("20.");
  setFlagsFromString(isNode20 ? "--interrupt-budget=400000" : "--invocation-count-for-turbofan=25000");
}
