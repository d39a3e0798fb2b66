const SIGNS = [
  /\)\s*Execute\(/,
  /Tool(WithRawSchema)?\s*[({[]/,
  /\b(InputSchema|Parameters|Schema|Args):/,
  /CallTool|tools\/call/,
  /\bswitch\b[^{\n]*(name|tool)/i,
];

/** Whether a file is worth parsing. It may say yes in vain, and must not say no to a file with tools. */
export function mayHoldGoTools(text: string): boolean {
  return SIGNS.some((sign) => sign.test(text));
}
