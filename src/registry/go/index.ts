import { Refusal } from "../../refusal.js";
import { loadParser } from "../../syntax/go/parser.js";
import type { Source } from "../../syntax/source.js";
import type { ConfigVersion } from "../../version.js";
import type { FrontEnd } from "../front-end.js";
import { Layout } from "./layout.js";
import { grantsAt, namesAt } from "./listings.js";
import { Program } from "./program.js";
import { survey } from "./survey.js";

export async function openGo(source: Source, version: ConfigVersion): Promise<FrontEnd> {
  const parse = await loadParser().catch(explainCap);
  const layout = new Layout(source);
  const answering =
    <Question, Answer>(answer: (program: Program, question: Question) => Answer) =>
    (question: Question): Answer => {
      const program = new Program(source, layout, parse, version);
      try {
        return answer(program, question);
      } finally {
        program.close();
      }
    };
  return { survey: answering(survey), names: answering(namesAt), grants: answering(grantsAt) };
}

/** Parser processes are started with the flag that avoids this, but a registry is read in the user's own process. */
function explainCap(error: unknown): never {
  if (!(error instanceof RangeError)) throw error;
  throw new Refusal(
    "its Go registry cannot be read, because the parser cannot reserve its address space.\n" +
      "Set NODE_OPTIONS=--disable-wasm-trap-handler, or lift the limit (ulimit -v).",
  );
}
