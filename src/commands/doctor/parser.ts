import type { Problems } from "./problems.js";

const IN_A_ZIP = {
  cause: "Yarn's Plug'n'Play keeps it in a zip file",
  fix: 'Run "yarn unplug --recursive oxc-parser".',
};

const NO_ADDRESS_SPACE = {
  cause: "it cannot reserve the address space for raw transfer",
  fix: 'Run on 64-bit Node.js, and lift any limit on virtual memory ("ulimit -v unlimited").',
};

export async function examineParser(problems: Problems): Promise<void> {
  // A parser that does not even load is reported, with its cause, by the first attempt to use it.
  const parser = await import("../../syntax/js/parse.js").catch(() => undefined);
  if (!parser || parser.hasRawTransfer()) return;
  const { cause, fix } = process.versions.pnp === undefined ? NO_ADDRESS_SPACE : IN_A_ZIP;
  problems.add("warning", `The parser is on its slow path, because ${cause}. Results are the same.`, fix);
}
