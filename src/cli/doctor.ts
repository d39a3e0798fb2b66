import { diagnose } from "../commands/doctor/diagnose.js";
import { describeDiagnosis } from "../reporters/doctor.js";
import { openOptions, type CacheFlags } from "./open.js";
import { colorsForStdout, print } from "./terminal.js";

export async function doctorCommand(flags: CacheFlags): Promise<number> {
  const diagnosis = await diagnose(openOptions([], flags));
  print(describeDiagnosis(diagnosis, colorsForStdout()));
  return diagnosis.problems.some(({ severity }) => severity === "broken") ? 1 : 0;
}
