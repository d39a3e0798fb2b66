import { expect, test } from "vitest";
import { cutBody, TIED } from "./cut.js";

const adding = (first) => `  let text = ${first};
  text += arguments[1];

  // Add the notes
  for (const note of notes) {
    if (note.isPublic && note.words.length > 0) text += note.words.join(" ");
  }

${TIED}  return text;
`;

test("a piece that only adds to a text gives its own part", () => {
  const { text } = cutBody("notes, title", adding('"# " + title'), 6);
  expect(text).toContain("  text += formatNotes(notes);\n");
  expect(text).toContain('function formatNotes(notes) {\n  let text = "";\n');
});

test.each(["title", "0", "undefined"])("a variable that starts as %s may be no text, and is handed in", (first) => {
  expect(cutBody("notes, title", adding(first), 6).text).toContain("  text = addNotes(notes, text);\n");
});

test("a piece that only raises a flag says whether it did", () => {
  const body = `  let changed = arguments[1];

  // Close the notes
  for (const note of notes) {
    if (note.isOpen && note.isOld && !note.isPinned) {
      note.close();
      changed = true;
    }
  }

${TIED}  return changed;
`;
  const { text } = cutBody("notes", body, 7);
  expect(text).toContain("  if (closeNotes(notes)) changed = true;\n");
  expect(text).toContain("function closeNotes(notes) {\n  let changed = false;\n");
});

test("one addition does not get a variable to gather it", () => {
  const body = adding('""').replace("for (const note of notes) {", "if (note) {");
  expect(cutBody("note", body, 6).text.match(/let text/g)).toHaveLength(1);
});
