const TEST_FILE = /\.(test|spec)\.[^/]*$|_test\.go$|(^|\/)(tests?|__tests__|__mocks__)\//;

/** The rules about tools skip tests, whose mock tools and fake dispatchers are nobody's debt. */
export function isTestFile(file: string): boolean {
  return TEST_FILE.test(file);
}
