import assert from "node:assert/strict";
import { test } from "node:test";
import { goodDescription, Sandbox, skillText } from "../harness/sandbox.mjs";

const withColon = (name, body) => skillText(name, { description: `Tables: ${goodDescription}`, body });

const broken = {
  "skills/colon/SKILL.md": withColon("colon"),
  "skills/marked/SKILL.md": `\uFEFF${skillText("marked")}`,
  "skills/windows/SKILL.md": withColon("windows").replaceAll("\n", "\r\n"),
  "skills/no-newline/SKILL.md": withColon("no-newline", "See [it](Guide.md)."),
  "skills/two-hunks/SKILL.md": withColon("two-hunks", `${"A step.\n".repeat(20)}See [it](Guide.md).\n`),
  "more skills/技能/spaced/SKILL.md": withColon("spaced"),
};
const guides = { "skills/no-newline/guide.md": "Guide.\n", "skills/two-hunks/guide.md": "Guide.\n" };

test("git applies the output of `lint --diff`, with the result of `lint --fix`", (context) => {
  const [patched, fixed] = [0, 1].map(() => new Sandbox(context).write({ ...broken, ...guides }));
  fixed.hone(["lint", "--fix", "."], { status: 0 });
  patched.run("git", ["init", "--quiet"], { status: 0 });
  patched.write({ "../mends.patch": patched.hone(["lint", "--diff", "."]).stdout });
  patched.run("git", ["apply", "../mends.patch"], { status: 0 });
  for (const [path, original] of Object.entries(broken)) {
    assert.notEqual(fixed.read(path), original, `${path} was not mended`);
    assert.equal(patched.read(path), fixed.read(path));
  }
  assert.equal(patched.hone(["lint", "--diff", "."], { status: 0 }).stdout, "");
});
