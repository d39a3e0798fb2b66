import { expect, test } from "vitest";
import { resolvePaths } from "../../src/linters/paths.js";

const FILES = ["index.ts", "src/index.ts", "src/my job.ts", "src/100%25.ts", "web/a.ts"];

function resolve(paths, root, cwd = ".") {
  return [...resolvePaths(paths, { root, cwd, has: (file) => FILES.includes(file) }).values()];
}

test.each([
  ["src/index.ts", "src/index.ts"],
  ["./src/../index.ts", "index.ts"],
  ["src\\index.ts", "src/index.ts"],
  ["/my shop/src/index.ts", "src/index.ts"],
  ["file:///my%20shop/src/my%20job.ts", "src/my job.ts"],
  ["file://localhost/my%20shop/index.ts", "index.ts"],
  ["file:/my%20shop/index.ts", "index.ts"],
  ["src/100%25.ts", "src/100%25.ts"],
  ["src/100%2525.ts", "src/100%25.ts"],
  ["/elsewhere/src/index.ts", "../elsewhere/src/index.ts"],
  ["D:\\a\\shop\\src\\index.ts", "src/index.ts"],
  ["file:///d%3A/a/shop/src/my%20job.ts", "src/my job.ts"],
  ["\\\\server\\share\\web\\a.ts", "web/a.ts"],
  ["C:\\other\\b.ts", "C:/other/b.ts"],
])("%s is %s", (path, file) => expect(resolve([path], "/my shop")).toEqual([file]));

test("relative paths start from cwd, which may lie above the root", () => {
  expect(resolve(["a.ts", "../index.ts"], "/shop", "web")).toEqual(["web/a.ts", "index.ts"]);
  expect(resolve(["shop/index.ts", "other/index.ts"], "/shop", "..")).toEqual(["index.ts", "../other/index.ts"]);
});

test("a report from Windows has one root", () => {
  const paths = ["C:\\ci\\web\\a.ts", "C:\\ci\\src\\index.ts", "C:\\ci\\gone\\index.ts"];
  expect(resolve(paths, "/shop")).toEqual(["web/a.ts", "src/index.ts", "gone/index.ts"]);
});

test("on Windows", () => {
  const paths = ["c:\\shop\\index.ts", "file:///C:/shop/web/a.ts", "src\\index.ts", "C:\\other\\index.ts"];
  expect(resolve(paths, "C:\\shop")).toEqual(["index.ts", "web/a.ts", "src/index.ts", "../other/index.ts"]);
});

test("a name with its accents apart is the file that git knows with them joined", () => {
  const file = "src/größe.ts";
  const paths = [file.normalize("NFD"), encodeURI(`file:///shop/${file.normalize("NFD")}`)];
  const found = resolvePaths(paths, { root: "/shop", cwd: ".", has: (each) => each === file });
  expect([...found.values()]).toEqual([file, file]);
});
