/** The errors of TypeScript's scanner and parser, and those for TypeScript's syntax in a JavaScript file. */
const SYNTAX_ERRORS = new Set(
  `1002 1003 1005 1007 1010 1011 1012 1034 1068 1084 1109 1110 1121 1124 1125 1126 1127 1128 1129 1130 1131 1132 1134
   1135 1136 1137 1138 1139 1140 1142 1144 1145 1146 1160 1161 1177 1178 1179 1180 1181 1185 1198 1199 1206 1209 1228
   1260 1351 1352 1353 1357 1359 1381 1382 1385 1386 1387 1388 1389 1390 1433 1434 1435 1436 1437 1438 1439 1440 1441
   1442 1443 1453 1472 1477 1478 1486 1487 1488 1489 1490 2427 2457 2458 2657 2754 2809 2819 6188 6189 8002 8003 8004
   8005 8006 8008 8009 8010 8011 8012 8013 8016 8017 8037 8038 17002 17006 17007 17008 17014 17015 17021 18009 18016
   18026 18029 18030`.split(/\s+/),
);

/**
 * After one syntax error, tsc checks no types in the whole program, and does not say so. The checker uses a few of the
 * same codes, so they prove a stop only in a file that has no other error.
 */
export function stopsTheCheck(idsInOneFile: readonly string[]): boolean {
  return idsInOneFile.every((id) => SYNTAX_ERRORS.has(id.slice("TS".length)));
}
