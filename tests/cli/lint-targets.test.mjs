// Why a skill does not load, and which `--target` makes that an error.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { lint, only, sandboxWith, verdicts } from "../harness/linting.mjs";
import { goodDescription, Sandbox, skillText } from "../harness/sandbox.mjs";

const targets = [
  "spec",
  "claude-code",
  "claude-ai",
  "claude-api",
  "codex",
  "gemini",
  "copilot",
  "cursor",
  "opencode",
];
const plain = skillText("demo");
const demo = (parts) => ({ "demo/SKILL.md": skillText("demo", parts) });

describe("a skill that does not load", () => {
  const crowd = Array.from({ length: 12 }, (_, index) => [
    `s${index}/SKILL.md`,
    skillText(`s${index}`, { description: `${goodDescription} ${`word${index} `.repeat(120)}` }),
  ]);
  // The files of a host's own skills folder, the finding, and the mend that it names.
  const causes = {
    "a colon in an unquoted description": [
      demo({ description: `Note: ${goodDescription}` }),
      "error frontmatter-unquoted",
      /quotes/,
    ],
    "text after brackets in argument-hint": [
      demo({ fields: "argument-hint: [a] more text\n" }),
      "error frontmatter-unquoted",
      /quotes/,
    ],
    "an argument-hint that is a list": [
      demo({ fields: "argument-hint: [x]\n" }),
      "warn argument-hint",
      /quotes/,
    ],
    "a description cut short by a comment": [
      demo({ description: `${goodDescription} See #42` }),
      "warn frontmatter-comment",
      /quotes/,
    ],
    "a description wrapped by a formatter": [
      demo({ description: `\n  ${goodDescription.replace(" Use", "\n  Use")}` }),
      "info description-wrapped",
      /line/,
    ],
    "skill.md in small letters": [{ "demo/skill.md": plain }, "error skill-file-name", /SKILL\.md/],
    "a byte order mark": [{ "demo/SKILL.md": `\ufeff${plain}` }, "warn byte-order-mark", /without BOM/],
    "CRLF around the frontmatter": [
      { "demo/SKILL.md": plain.replaceAll("\n", "\r\n") },
      "info line-endings",
      /LF/,
    ],
    "a description over the limit": [
      demo({ description: goodDescription.repeat(11) }),
      "error description-too-long",
      /body/,
    ],
    "a category folder": [{ "office/demo/SKILL.md": plain }, "warn skill-depth", /skills\/demo/],
    "a skill inside another": [
      { ...demo(), "demo/inner/SKILL.md": skillText("inner") },
      "warn skill-depth",
      /move/,
    ],
    "a file with no folder of its own": [{ "demo.md": plain }, "error skill-file-name", /demo\/SKILL\.md/],
    "no frontmatter": [{ "demo/SKILL.md": "# Demo\n\nDo the task.\n" }, "error frontmatter-missing", /---/],
    "too many skills for the listing": [Object.fromEntries(crowd), "warn listing-budget", /shorten/],
  };

  for (const [cause, [files, verdict, mend]] of Object.entries(causes)) {
    test(`is explained: ${cause}`, (t) => {
      const sandbox = new Sandbox(t);
      for (const [path, text] of Object.entries(files)) sandbox.write({ [`.claude/skills/${path}`]: text });
      const [level, rule] = verdict.split(" ");
      const report = only(rule, lint(sandbox, [".claude/skills"]));
      assert.deepEqual(verdicts(report), [verdict]);
      const { output } = sandbox.hone(["lint", ".claude/skills"]);
      assert.match(report.findings[0].hint, mend);
      assert.ok(output.includes(report.findings[0].hint), output);
      // A note takes one line; anything graver shows its source.
      if (level !== "info")
        assert.match(output, new RegExp(`\\[${rule}\\].*\\n +\\d+ \\| .+\\n +\\| +\\^+\\n`));
    });
  }

  test("is explained: a SKILL.md that is a symbolic link", (t) => {
    const sandbox = new Sandbox(t)
      .write({ "demo.txt": plain })
      .link("skills/demo/SKILL.md", "../../demo.txt");
    const report = lint(sandbox);
    assert.deepEqual(verdicts(report), ["warn skill-file-symlink"]);
    assert.match(report.findings[0].hint, /folder/);
  });
});

describe("--target", () => {
  const uploads = ["claude-ai", "claude-api"];
  // A skill, the rule that speaks of it, its level with no target, and the targets that make it an error.
  const flaws = {
    "a byte order mark": [
      { text: `\ufeff${plain}` },
      "byte-order-mark",
      "warn",
      ["spec", "claude-code", "codex", "gemini"],
    ],
    "a list for argument-hint": [{ fields: "argument-hint: [x]\n" }, "argument-hint", "warn", ["copilot"]],
    "a tag in the description": [{ description: "Formats <table>." }, "description-markup", "info", uploads],
    "a vendor in the name": [{ folder: "claude-notes" }, "name-reserved", "info", uploads],
    "a reserved name": [{ folder: "synced" }, "name-reserved", "warn", ["claude-code"]],
    "a host's key": [{ fields: "model: opus\n" }, "frontmatter-host-key", null, ["spec", ...uploads]],
    "an unknown key": [{ fields: "owner: a\n" }, "frontmatter-unknown-key", "warn", ["spec", ...uploads]],
    "a misspelt key": [
      { fields: "allowed_tools: Read\n" },
      "frontmatter-misspelt-key",
      "warn",
      ["spec", ...uploads],
    ],
    "commas between tools": [{ fields: "allowed-tools: Read, Grep\n" }, "field-type", null, ["spec"]],
    "a list of tools": [{ fields: "allowed-tools: [Read]\n" }, "field-type", null, ["spec"]],
    "text for metadata": [{ fields: "metadata: a\n" }, "metadata-type", "warn", ["spec", "codex"]],
    "a list inside metadata": [{ fields: "metadata:\n  tags: [a]\n" }, "metadata-type", null, ["spec"]],
    "a padded opening line": [
      { text: plain.replace("---", "--- ") },
      "frontmatter-delimiter",
      "warn",
      ["gemini"],
    ],
    "a category folder": [
      { folder: "office/demo", name: "demo" },
      "skill-depth",
      "info",
      ["claude-code", "gemini", "copilot"],
    ],
    "a linked SKILL.md": [
      { links: { "../other/SKILL.md": "../demo/SKILL.md" } },
      "skill-file-symlink",
      "warn",
      ["claude-ai", "codex"],
    ],
    "a name unlike the folder's": [{ name: "other" }, "name-matches-dir", "error", targets],
    "a dead link": [{ body: "[a](gone.md)\n" }, "ref-missing", "warn", []],
  };

  for (const [flaw, [skill, rule, usual, refusing]] of Object.entries(flaws)) {
    test(`decides the level of ${flaw}`, (t) => {
      const sandbox = sandboxWith(t, skill);
      const levelWith = (args) => only(rule, lint(sandbox, args)).findings[0]?.level ?? null;
      assert.equal(levelWith([]), usual);
      assert.deepEqual(
        targets.map((target) => [target, levelWith(["--target", target])]),
        targets.map((target) => [target, refusing.includes(target) ? "error" : usual]),
      );
    });
  }

  for (const target of targets) {
    test(`${target} takes a skill that keeps to the specification`, (t) => {
      const fields =
        'license: MIT\ncompatibility: Needs git\nallowed-tools: Read Bash(a, b)\nmetadata: {v: "1"}\n';
      assert.deepEqual(verdicts(lint(sandboxWith(t, { fields }), ["--target", target])), []);
    });
  }

  test("may be given twice", (t) => {
    const sandbox = sandboxWith(t, { fields: "argument-hint: [x]\nmetadata: a\n" });
    const report = lint(sandbox, ["--target", "copilot", "--target", "codex"]);
    assert.deepEqual(verdicts(report), ["error argument-hint", "error metadata-type"]);
  });

  test("names the hosts that refuse, in text and in JSON", (t) => {
    const sandbox = sandboxWith(t, { fields: "argument-hint: [x]\n" });
    assert.deepEqual(lint(sandbox).findings[0].hosts, ["copilot"]);
    assert.match(sandbox.hone(["lint"]).stdout, /refused by: copilot/);
  });

  test("chooses whose listing budget counts", (t) => {
    const sandbox = new Sandbox(t);
    for (let index = 0; index < 10; index++) {
      sandbox.write({
        [`skills/s${index}/SKILL.md`]: skillText(`s${index}`, { description: `w${index}`.repeat(450) }),
      });
    }
    const overflows = (target) => only("listing-budget", lint(sandbox, ["--target", target])).findings;
    assert.match(overflows("codex")[0].message, /codex/);
    assert.deepEqual(overflows("copilot"), []);
  });

  test("refuses a host that it does not know, and names the nearest", (t) => {
    const { stdout, stderr } = sandboxWith(t).hone(["lint", "--target", "codx"], { status: 2 });
    assert.equal(stdout, "");
    assert.match(stderr, /codx[\s\S]*codex/);
  });
});
