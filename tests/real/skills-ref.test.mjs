import assert from "node:assert/strict";
import { test } from "node:test";
import { goodDescription, Sandbox, skillText } from "../harness/sandbox.mjs";
import { judgeWithBoth } from "../peers/skills-ref.mjs";

const described = (description) => (name) => skillText(name, { description });
const withFields = (fields) => (name) => skillText(name, { fields });

// Each case is a folder's name, and a function from that name to the text of its SKILL.md.
const valid = {
  plain: skillText,
  a: skillText,
  "2-digits-3": skillText,
  ["n".repeat(64)]: skillText,
  "longest-description": described("d".repeat(1024)),
  "longest-chinese-description": described("表".repeat(1024)),
  "longest-emoji-description": described("😀".repeat(1024)),
  "folded-description": described(`>\n  ${goodDescription}\n  More.`),
  "quoted-colon": described(`"Tables: ${goodDescription}"`),
  "every-field": withFields(
    'license: MIT\ncompatibility: Needs git\nallowed-tools: Read Bash(git:*)\nmetadata:\n  version: "1.0"\n',
  ),
  "longest-compatibility": withFields(`compatibility: ${"c".repeat(500)}\n`),
  windows: (name) => skillText(name).replaceAll("\n", "\r\n"),
};

const invalid = {
  Capital: skillText,
  under_score: skillText,
  "-leading": skillText,
  "trailing-": skillText,
  "doubled--hyphen": skillText,
  ["n".repeat(65)]: skillText,
  "other-name": () => skillText("different"),
  "no-name": () => `---\ndescription: ${goodDescription}\n---\nText.\n`,
  "no-description": (name) => `---\nname: ${name}\n---\nText.\n`,
  "blank-description": described('" "'),
  "long-description": described("d".repeat(1025)),
  "list-description": described("\n  - one\n  - two"),
  "bare-colon": described(`Tables: ${goodDescription}`),
  "long-compatibility": withFields(`compatibility: ${"c".repeat(501)}\n`),
  "unknown-key": withFields("colour: red\n"),
  "host-key": withFields("disable-model-invocation: true\n"),
  "duplicate-key": withFields("license: MIT\nlicense: ISC\n"),
  "no-frontmatter": () => "Text.\n",
  "late-frontmatter": (name) => `\n${skillText(name)}`,
  unclosed: (name) => `---\nname: ${name}\ndescription: ${goodDescription}\n`,
  "list-frontmatter": () => "---\n- one\n---\nText.\n",
  "byte-order-mark": (name) => `\uFEFF${skillText(name)}`,
};

// Where skills-ref departs from the specification's text or from YAML, hone keeps to them.
const onlyHoneAccepts = {
  "flow-style": withFields('metadata: { version: "1.0" }\n'),
  anchor: withFields("license: &terms MIT\nmetadata:\n  terms: *terms\n"),
  "dashes-in-a-value": described(`"Tables --- ${goodDescription}"`),
};

const onlyHoneRefuses = {
  "tool-list": withFields("allowed-tools:\n  - Read\n"),
  "tool-commas": withFields("allowed-tools: Read, Grep\n"),
  "empty-compatibility": withFields('compatibility: ""\n'),
  "nested-metadata": withFields("metadata:\n  requires:\n    tool: git\n"),
  表格: skillText,
};

for (const [title, cases, expected] of [
  ["both accept valid skills", valid, { hone: true, skillsRef: true }],
  ["both refuse invalid skills", invalid, { hone: false, skillsRef: false }],
  ["hone alone accepts all of YAML", onlyHoneAccepts, { hone: true, skillsRef: false }],
  ["hone alone holds to the specification's text", onlyHoneRefuses, { hone: false, skillsRef: true }],
]) {
  test(`--target spec and skills-ref: ${title}`, (context) => {
    const sandbox = new Sandbox(context);
    for (const [name, text] of Object.entries(cases))
      sandbox.write({ [`skills/${name}/SKILL.md`]: text(name) });
    const folders = Object.keys(cases).map((name) => sandbox.path("skills", name));
    const surprises = judgeWithBoth(sandbox, "skills", folders).filter(
      ({ ours, theirs }) =>
        (ours.length === 0) !== expected.hone || (theirs.length === 0) !== expected.skillsRef,
    );
    assert.deepEqual(surprises, []);
  });
}
