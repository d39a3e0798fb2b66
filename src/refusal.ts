/** Input that a run cannot work with. It ends the run with exit 2, so the message names the cause and the remedy. */
export class Refusal extends Error {
  override readonly name = "Refusal";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
