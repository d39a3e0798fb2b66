// Source text with a known measure. Different words give unrelated text.

const repeat = (times, line) => Array.from({ length: times }, (_, index) => line(index)).join("");

export const branches = (word, times) =>
  repeat(times, (i) => `  if (order.${word}Total${i} < ${word}Floor${i}) ${word}Refund${i}(order.${word}Id${i});\n`);

export const statements = (word, times) => repeat(times, (i) => `  ${word}Audit${i}(order.${word}Line${i});\n`);

export const lines = (word, times) => repeat(times, (i) => `export const ${word}Rate${i} = ${word}Base${i} * ${i};\n`);

export const func = (name, complexity, word = name) =>
  `export function ${name}(order) {\n${branches(word, complexity - 1)}}\n`;

export const callback = (word, complexity) => `orders.forEach((order) => {\n${branches(word, complexity - 1)}});\n`;

export const toolClass = (name, size, word = name.toLowerCase()) =>
  `export class ${name} extends BaseTool {\n  async execute(order) {\n${statements(word, size)}  }\n}\n`;

export const dispatcher = (...names) =>
  `export async function executeTool(name, order) {\n  switch (name) {\n` +
  names.map((name) => `    case "${name}":\n      return await store.run("${name}", order);\n`).join("") +
  `  }\n}\n`;

/** One debt or more for each rule that has a limit. */
export const indebted = () => ({
  "src/billing.ts": func("charge", 20) + func("refund", 17),
  "src/rates.ts": lines("rate", 900),
  "src/tools.ts": toolClass("ExportTool", 25),
  "src/server.ts": dispatcher("create_order", "list_orders"),
  "src/clean.ts": func("ship", 3),
});
