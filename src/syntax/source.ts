/** A read-only view of a project: its working tree, or one commit. Paths are relative to the root, with `/`. */
export interface Source {
  /** Every file, of any kind, with an id that changes whenever its content does. */
  readonly paths: readonly string[];
  has(file: string): boolean;
  idOf(file: string): string | undefined;
  /** The decoded text (see `decode`), or undefined where there is no such file. */
  read(file: string): string | undefined;
  /** Says that these files are about to be read, so that a commit can fetch them in one go. */
  preload(files: readonly string[]): void;
}
