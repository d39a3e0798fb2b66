import { isTestFile as isTestFileUnder } from "../syntax/languages.js";

export const isTestFile = (file: string): boolean => isTestFileUnder(file, 1);
