import fs from "node:fs";
import { expect, test } from "vitest";
import { adopted, BIN, ROOT } from "../support/project.js";

const page = fs.readFileSync(`${ROOT}/docs/ci.md`, "utf8");
const [, hook] = /```bash\nnpx (.*)\n```/.exec(page);

const review = (rules) => `export function review(order) {
  const problems = [];

  // Check the address
  if (!order.street) problems.push("street");
  if (!order.city || !order.country) problems.push("place");

  // Check the payment
  if (!order.card) problems.push("card");
  if (order.card && order.card.expired) problems.push("expiry");
${rules}  return problems;
}
`;

test("after an agent's edit, accepting does not help and the next command does", () => {
  const repo = adopted({ "review.js": review("") }, { version: 2, rules: { complexity: { max: 5 } } });
  const afterEdit = () => repo.spawn("bash", ["-c", `ratchetlint() { node "${BIN}" "$@"; }; ${hook}`]);
  expect(afterEdit()).toMatchObject({ status: 0, stderr: "" });

  repo.write({ "review.js": review('  if (order.total > 999) problems.push("total");\n') });
  const { status, stderr } = afterEdit();
  expect(status).toBe(2);
  repo.succeeds("accept review.js --reason shortcut");
  expect(afterEdit().status).toBe(2);

  repo.git("checkout .ratchets");
  repo.succeeds(/^Next: ratchetlint (.*)$/m.exec(stderr)[1]);
  expect(afterEdit().status).toBe(0);
});
