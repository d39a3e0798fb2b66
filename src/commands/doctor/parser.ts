import type { Problems } from "./problems.js";

export async function examineParser(problems: Problems): Promise<void> {
  // A parser that does not even load is reported, with its cause, by the first attempt to use it.
  const parser = await import("../../syntax/js/parse.js").catch(() => undefined);
  if (!parser || parser.hasRawTransfer()) return;
  problems.add(
    "warning",
    "The parser is on its slow path, because it cannot reserve the address space for raw transfer. Results are the same.",
    'Run on 64-bit Node.js, and lift any limit on virtual memory ("ulimit -v unlimited").',
  );
}
