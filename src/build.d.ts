// Constants that scripts/build.js puts in.

declare const VERSION: string;
/** A digest of the source and of the parsers' versions. Facts that another build found are not trusted. */
declare const BUILD_ID: string;
