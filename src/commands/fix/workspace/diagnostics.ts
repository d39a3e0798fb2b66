import type { TypedModule } from "./workspace.js";

/** An error that TypeScript reports. */
export interface Diagnostic {
  file: string;
  /** An offset into the file's text. */
  start: number;
  line: number;
  code: number;
  message: string;
}

/**
 * In JavaScript that the project does not check, types are guesses. These errors are about names, and so are real: one
 * that is not found or not exported, declared twice, used too early, or assigned though constant or imported.
 */
const NAME_ERRORS = new Set([2300, 2304, 2305, 2440, 2448, 2449, 2451, 2459, 2552, 2588, 2614, 2632, 2724, 18004]);

/** So are those of grammar, such as a reserved word for a name, or a `#field` outside its class. */
const isRealInJavaScript = (code: number): boolean =>
  NAME_ERRORS.has(code) || code < 2000 || [18013, 18016].includes(code);

/** About the program's `rootDir` and file list, which are not the project's here. */
const LAYOUT_ERRORS = new Set([6059, 6307]);

export function diagnosticsOf({ file, source, program, tsconfig }: TypedModule): Diagnostic[] {
  const checked = /\.[cm]?tsx?$/.test(file) || tsconfig.checksJs || /^\s*\/\/\s*@ts-check\b/m.test(source.text);
  const semantic = program
    .getSemanticDiagnostics(source)
    .filter(({ code, start = 0 }) =>
      checked ? !LAYOUT_ERRORS.has(code) : isRealInJavaScript(code) && !isInDocComment(source.text, start),
    );
  const declared = checked && tsconfig.emitsDeclarations ? program.getDeclarationDiagnostics(source) : [];
  return [...program.getSyntacticDiagnostics(source), ...semantic, ...declared].map(
    ({ start = 0, code, messageText }) => ({
      file,
      start,
      line: source.getLineAndCharacterOfPosition(start).line + 1,
      code,
      message: typeof messageText === "string" ? messageText : messageText.messageText,
    }),
  );
}

const isInDocComment = (text: string, at: number): boolean => text.lastIndexOf("/**", at) > text.lastIndexOf("*/", at);
