// Draws docs/output.svg for the README from what the tour really prints: node scripts/picture.js
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { ROOT } from "./build-id.js";

const STYLES = {
  1: 'font-weight="bold"',
  2: 'fill="#9198a1"',
  31: 'fill="#ff7b72"',
  32: 'fill="#56d364"',
  36: 'fill="#56d4dd"',
};
const CHARACTER = 8.5;
const LINE = 20;
const MARGIN = 20;

const env = { ...process.env, FORCE_COLOR: "1", NO_COLOR: undefined };
const tour = execFileSync(process.execPath, [`${ROOT}/scripts/start.js`], { env, encoding: "utf8" });
const steps = tour.split("\n# ");
const failing = steps.findIndex((step) => step.includes("one more branch"));
// The failing check and its fix, each without the line that tells the story.
const lines = steps
  .slice(failing, failing + 2)
  .flatMap((step) => step.split("\n").slice(1))
  .slice(0, -1);

/** Each piece after the first starts with a colour code. The output never nests two. */
const piecesOf = (line) =>
  line.split("\u001b[").map((piece, at) => (at === 0 ? ["", piece] : /^(\d+)m(.*)/.exec(piece).slice(1)));
const escape = (text) =>
  text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`).replaceAll(" ", "\u00a0");

const rows = lines.map((line, at) => {
  const spans = piecesOf(line).map(([code, text]) =>
    STYLES[code] ? `<tspan ${STYLES[code]}>${escape(text)}</tspan>` : escape(text),
  );
  return `<text x="${MARGIN}" y="${MARGIN + (at + 0.75) * LINE}">${spans.join("")}</text>`;
});
const columns = Math.max(...lines.map((line) => piecesOf(line).reduce((sum, [, text]) => sum + text.length, 0)));
const size = `width="${Math.ceil(columns * CHARACTER) + 2 * MARGIN}" height="${lines.length * LINE + 2 * MARGIN}"`;
const font = 'font-family="ui-monospace, Menlo, Consolas, monospace" font-size="14" fill="#e6edf3"';
const svg = [
  `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${font}>`,
  `<rect ${size} rx="8" fill="#0d1117"/>`,
  ...rows,
  "</svg>",
];
writeFileSync(`${ROOT}/docs/output.svg`, `${svg.join("\n")}\n`);
