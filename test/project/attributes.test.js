import { expect, test } from "vitest";
import { Attributes } from "../../src/project/files/attributes.js";
import { project } from "../support/project.js";

const ATTRIBUTES = {
  ".gitattributes": [
    "# *.ts linguist-generated",
    "[attr]made linguist-generated -diff",
    "*.pb.ts linguist-generated=true",
    "/top.ts made",
    "web/sdk/** linguist-generated",
    "web/sdk/own.ts -linguist-generated",
    "web/folder linguist-generated",
    "web/slash/ linguist-generated",
    "web/one/* linguist-generated",
    "**/deep/*.ts\ttext  linguist-generated",
    "web/(a)/[!x]?.ts linguist-generated",
    "{a,b}.ts linguist-generated",
    '"web/with space.ts" linguist-generated',
  ].join("\n"),
  "web/.gitattributes":
    "own.pb.ts linguist-generated=false\n/here.ts linguist-generated\nsdk/off.ts !linguist-generated\n",
};

const FILES = [
  ...["a.ts", "{a,b}.ts", "top.ts", "x.pb.ts", "sub/.x.pb.ts", "own.pb.ts", "here.ts", "sub/here.ts", "with space.ts"],
  ...["sdk/a/b.ts", "sdk/own.ts", "sdk/off.ts", "folder/a.ts", "slash/a.ts", "one/a.ts", "one/b/a.ts"],
  ...["deep/a.ts", "a/deep/b.ts", "deep/a/b.ts", "(a)/ab.ts", "(a)/xb.ts", "a/ab.ts"],
];

test.each(["", "web/"])("files are generated where git says so, from the root %j", (prefix) => {
  const repository = project(ATTRIBUTES);
  repository.git("init -q");
  const root = repository.at(prefix);
  const files = prefix === "" ? FILES.flatMap((file) => [file, `web/${file}`]) : FILES;
  const fields = root.git(["check-attr", "-z", "linguist-generated", "--", ...files]).split("\0");
  const expected = files.filter((_, index) => ["set", "true"].includes(fields[index * 3 + 2]));

  const paths = ["web/.gitattributes", ".gitattributes"].filter((file) => root.has(file));
  const read = (file) => (root.has(file) ? root.read(file) : undefined);
  const attributes = new Attributes({ paths, read }, { prefix, localAttributes: "* linguist-generated" });
  expect(expected.length).toBeGreaterThan(8);
  expect(files.filter((file) => attributes.isGenerated(file))).toEqual(expected);
});
