import type { ParseResult, ParserOptions } from "oxc-parser";
import { DATA_POINTER_POS_32 } from "oxc-parser/src-js/generated/constants";
import { deserialize } from "oxc-parser/src-js/generated/deserialize/ts";
import { parseSyncRawImpl, returnBufferToCache, type RawBuffer } from "oxc-parser/src-js/raw-transfer/common";

// Turning a tree into JavaScript objects costs several times what parsing does, so it pays to cut the tree while it
// is still in the parser's memory. This module loads only where there is raw transfer.

// The layout of that memory in bytes, as `generated/deserialize/ts.js` of the pinned oxc-parser reads it.
const NODE = { start: 0, end: 4 };
const LIST = { items: 0, length: 8 };
/** A slot holds one of several kinds of node. */
const SLOT = { kind: 0, node: 8, size: 16 };
const PROGRAM = { statements: 112 };
const EXPRESSION_STATEMENT = { kind: 6, expression: 16 };
const CALL = { kind: 14, arguments: 40 };
const ARROW_FUNCTION = { kind: 10, body: 40 };
const FUNCTION_BODY = { kind: 64, statements: 40 };

/** Is given the text of an arrow function. */
export type IsDispensable = (code: string) => boolean;

/**
 * Parses all of a file, but leaves out the statements of some callbacks: those of calls such as `describe(…)` and
 * `test(…)`, which are statements of the program or of another such callback.
 */
export function parsePruned(
  file: string,
  text: string,
  options: ParserOptions,
  isDispensable: IsDispensable,
): ParseResult {
  return parseSyncRawImpl(file, text, options, (buffer, ...source) => {
    const memory = new Memory(buffer);
    const prune = (statements: number): void => {
      for (const { start, end, body } of callbacksAmong(memory, statements)) {
        if (isDispensable(text.slice(start, end))) memory.clear(body);
        else prune(body);
      }
    };
    prune(memory.program + PROGRAM.statements);
    const result = deserialize(buffer, ...source);
    returnBufferToCache(buffer);
    return result;
  });
}

interface Callback {
  start: number;
  end: number;
  /** The address of its list of statements. */
  body: number;
}

function callbacksAmong(memory: Memory, statements: number): Callback[] {
  const callbacks: Callback[] = [];
  for (const slot of memory.slotsOf(statements)) {
    const statement = memory.nodeIn(slot, EXPRESSION_STATEMENT);
    const call = statement && memory.nodeIn(statement + EXPRESSION_STATEMENT.expression, CALL);
    for (const argument of call ? memory.slotsOf(call + CALL.arguments) : []) {
      const arrow = memory.nodeIn(argument, ARROW_FUNCTION);
      const body = arrow && memory.nodeIn(arrow + ARROW_FUNCTION.body, FUNCTION_BODY);
      if (!arrow || !body) continue;
      const start = memory.numberAt(arrow + NODE.start);
      callbacks.push({ start, end: memory.numberAt(arrow + NODE.end), body: body + FUNCTION_BODY.statements });
    }
  }
  return callbacks;
}

/** Nodes, lists and slots all go by their address. */
class Memory {
  readonly program: number;
  readonly #buffer: RawBuffer;

  constructor(buffer: RawBuffer) {
    this.#buffer = buffer;
    this.program = buffer.int32[DATA_POINTER_POS_32] as number;
  }

  numberAt(address: number): number {
    return this.#buffer.int32[address / Int32Array.BYTES_PER_ELEMENT] as number;
  }

  /** Undefined where the slot holds another kind. */
  nodeIn(slot: number, { kind }: { kind: number }): number | undefined {
    return this.#buffer[slot + SLOT.kind] === kind ? this.numberAt(slot + SLOT.node) : undefined;
  }

  slotsOf(list: number): number[] {
    const slots: number[] = [];
    const first = this.numberAt(list + LIST.items);
    for (let index = 0; index < this.numberAt(list + LIST.length); index++) slots.push(first + index * SLOT.size);
    return slots;
  }

  clear(list: number): void {
    this.#buffer.int32[(list + LIST.length) / Int32Array.BYTES_PER_ELEMENT] = 0;
  }
}
