// Parts of oxc-parser that it exports without types. They may change in any release, so its version is pinned.

declare module "oxc-parser/src-js/raw-transfer/common" {
  import type { ParserOptions } from "oxc-parser";

  /** The parser's own memory. */
  export type RawBuffer = Uint8Array & { int32: Int32Array };

  export function parseSyncRawImpl<T>(
    file: string,
    text: string,
    options: ParserOptions,
    convert: (buffer: RawBuffer, text: string, textStart: number, textBytes: number) => T,
  ): T;

  export function returnBufferToCache(buffer: RawBuffer): void;
}

declare module "oxc-parser/src-js/generated/deserialize/ts" {
  import type { ParseResult } from "oxc-parser";
  import type { RawBuffer } from "oxc-parser/src-js/raw-transfer/common";

  export function deserialize(buffer: RawBuffer, text: string, textStart: number, textBytes: number): ParseResult;
}

declare module "oxc-parser/src-js/generated/constants" {
  export const DATA_POINTER_POS_32: number;
}
