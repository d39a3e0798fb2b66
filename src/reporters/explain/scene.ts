import type { Colors } from "picocolors/types.js";
import type { Explained } from "../../commands/explain/model.js";

export interface Surroundings {
  /** The file as seen from the working folder. */
  path: string;
  /** The file's project as seen from the working folder, where that is not the working folder's own. */
  otherProject: string | undefined;
  colors: Colors;
}

export type Scene = Explained & Surroundings;
