// `hone lint --fix` and `--diff`: mends keep the meaning, and touch nothing else.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import { lint, sandboxWith, seeded, skillFile, verdicts } from "../harness/linting.mjs";
import { goodDescription, Sandbox, skillText } from "../harness/sandbox.mjs";

const plain = skillText("demo");
const files = { "references/guide.md": "", "references/my notes.md": "", "scripts/run.py": "" };
const colon = skillText("demo", { description: `Note: ${goodDescription}` });
const quotedColon = skillText("demo", { description: `"Note: ${goodDescription}"` });
const crlf = (text) => text.replaceAll("\n", "\r\n");

const changing = (part) => (before, after) =>
  [before, after].map((value) => skillText("demo", { [part]: value }));
const [description, fields, body] = ["description", "fields", "body"].map(changing);

/** The text with its double-quoted values in one spelling, since either kind of quotes may be chosen. */
const withDoubleQuotes = (text) =>
  text.replace(
    /^( *[\w-]+: )'((?:[^'\n]|'')*)'/gm,
    (_, key, value) => key + JSON.stringify(value.replaceAll("''", "'")),
  );

describe("--fix mends", () => {
  const cases = {
    "an unquoted colon": [colon, quotedColon],
    "a colon among quotes and backslashes": description(
      `Say: "it's" C:\\new`,
      JSON.stringify(`Say: "it's" C:\\new`),
    ),
    "a colon before a comment": description(
      "Use when: asked.  # keep short",
      '"Use when: asked."  # keep short',
    ),
    "a colon before a number sign": description("Fixes: bug #42", '"Fixes: bug #42"'),
    "a leading symbol": description("@mentions the team", '"@mentions the team"'),
    "a value that starts and ends with quoted words": description(
      '"Ship it" or "deploy"',
      JSON.stringify('"Ship it" or "deploy"'),
    ),
    "an apostrophe in single quotes": description("'Reads the user's tables'", '"Reads the user\'s tables"'),
    "a list for argument-hint": fields("argument-hint: [a, b] # both\n", 'argument-hint: "[a, b]" # both\n'),
    "two lists for argument-hint": fields("argument-hint: [a] [b]\n", 'argument-hint: "[a] [b]"\n'),
    "a number in metadata": fields("metadata: {v: 1.10, w: a}\n", 'metadata: {v: "1.10", w: a}\n'),
    "a repeated line": fields("license: MIT\n# why\nlicense: MIT\n", "license: MIT\n# why\n"),
    "a repeated line that needs quotes": fields(
      "argument-hint: [a]\nargument-hint: [a]\n",
      'argument-hint: "[a]"\n',
    ),
    "a byte order mark": [`\ufeff${plain}`, plain],
    "blank space around the opening line": [`\ufeff\n\n ${plain.replace("---", "---  ")}`, plain],
    "a link's letter case": body(
      '[A](./References/GUIDE.md#Top "T")\n',
      '[A](./references/guide.md#Top "T")\n',
    ),
    "a link's backslashes": body("[a](.\\references\\guide.md)\n", "[a](./references/guide.md)\n"),
    "a link with a space": body("[a](<references/My Notes.md>)\n", "[a](<references/my notes.md>)\n"),
    "a definition that two links use": body(
      "[a] [a]\n\n[a]: references/Guide.md\n",
      "[a] [a]\n\n[a]: references/guide.md\n",
    ),
    "a link but not the same text in code": body(
      "`[a](references/Guide.md)` [a](references/Guide.md)\n",
      "`[a](references/Guide.md)` [a](references/guide.md)\n",
    ),
    "a script's letter case": body("Run `python scripts/Run.py`.\n", "Run `python scripts/run.py`.\n"),
  };

  for (const [title, [before, after]] of Object.entries(cases)) {
    test(title, (t) => {
      for (const withEndings of [String, crlf]) {
        const sandbox = sandboxWith(t, { text: withEndings(before), files });
        assert.ok(lint(sandbox).findings.some(({ fixable }) => fixable));
        const fixed = lint(sandbox, ["--fix"]);
        assert.equal(withDoubleQuotes(sandbox.read(skillFile)), withEndings(after));
        assert.deepEqual(lint(sandbox, ["--fix"]), { skills: 1, findings: fixed.findings });
      }
    });
  }
});

describe("--fix leaves alone", () => {
  const cases = {
    "a name that is wrong": { name: "My Demo" },
    "a misspelt key": { fields: "disable_model_invocation: true\n" },
    "a comment that may be meant": { description: "Posts to #releases" },
    "a key with two values": { fields: "license: MIT\nlicense: ISC\n" },
    "a repeated line with a comment": { fields: "license: MIT\nlicense: MIT # agreed\n" },
    "a repeated line with an anchor in use": {
      fields: "license: MIT\nlicense: &terms MIT\ncompatibility: *terms\n",
    },
    "a key indented by mistake": { fields: "  license: MIT\n" },
    "a key joined to the line above": { description: '"Converts tables."license: MIT' },
    "a broken list of tools": { fields: "allowed-tools: [Read, Grep\n" },
    "a colon beside YAML that is beyond repair": { description: "Note: a", fields: 'license: "MIT\n' },
    "a link to a file of a similar name": { body: "[a](references/giude.md)\n", files },
    "an unclosed fence": { body: "```\nls\n" },
    CRLF: { text: crlf(plain) },
  };

  for (const [title, skill] of Object.entries(cases)) {
    test(title, (t) => {
      const sandbox = sandboxWith(t, skill);
      const before = sandbox.read(skillFile);
      const report = lint(sandbox, ["--fix"]);
      assert.equal(sandbox.read(skillFile), before);
      assert.notEqual(report.findings.length, 0);
      assert.deepEqual(
        report.findings.filter(({ fixable }) => fixable),
        [],
      );
    });
  }

  test("a finding that is suppressed or switched off", (t) => {
    const text = `\ufeff${skillText("demo", { fields: "argument-hint: [a] # hone-ignore argument-hint\n" })}`;
    const sandbox = sandboxWith(t, { text }).write({
      "hone.yaml": "lint:\n  rules:\n    byte-order-mark: off\n",
    });
    assert.deepEqual(verdicts(lint(sandbox, ["--fix"])), []);
    assert.equal(sandbox.read(skillFile), text);
  });

  test("a file outside the skill that SKILL.md links to", (t) => {
    const sandbox = new Sandbox(t).write({ "notes.txt": colon }).link(skillFile, "../../notes.txt");
    assert.ok(verdicts(lint(sandbox, ["--fix"])).includes("error frontmatter-unquoted"));
    assert.equal(sandbox.read("notes.txt"), colon);
  });
});

describe("--fix on disk", () => {
  test("keeps the file's mode, and leaves no other file", (t) => {
    for (const mode of [0o600, 0o664, 0o755]) {
      const sandbox = sandboxWith(t, { text: colon });
      fs.chmodSync(sandbox.path(skillFile), mode);
      assert.match(
        sandbox.hone(["lint", "--fix"], { status: 0 }).output,
        /mended 1 finding in skills\/demo\/SKILL\.md/,
      );
      assert.equal(fs.statSync(sandbox.path(skillFile)).mode & 0o777, mode);
      assert.deepEqual(sandbox.list("."), [skillFile]);
    }
  });

  test("does not rewrite a file with nothing to mend", (t) => {
    const sandbox = sandboxWith(t);
    fs.utimesSync(sandbox.path(skillFile), 1000, 1000);
    lint(sandbox, ["--fix"]);
    assert.equal(fs.statSync(sandbox.path(skillFile)).mtimeMs, 1_000_000);
  });

  test("keeps a link inside the skill a link", (t) => {
    const sandbox = new Sandbox(t).write({ "skills/demo/source.txt": colon }).link(skillFile, "source.txt");
    lint(sandbox, ["--fix"]);
    assert.equal(fs.readlinkSync(sandbox.path(skillFile)), "source.txt");
    assert.equal(sandbox.read(skillFile), quotedColon);
  });

  test("reports what is left, at its place in the mended file", (t) => {
    const sandbox = sandboxWith(t, { text: `\n\n${skillText("other")}` });
    const { findings, fixes } = lint(sandbox, ["--fix"]);
    assert.deepEqual(fixes, [{ path: skillFile, count: 1 }]);
    assert.deepEqual(
      findings.map(({ rule, line }) => [rule, line]),
      [["name-matches-dir", 2]],
    );
  });
});

describe("--diff", () => {
  const cases = {
    "one line": { text: colon },
    CRLF: { text: crlf(colon) },
    "a byte order mark and blank lines": { text: `\ufeff\n\n${colon}` },
    "a removed line": { fields: "license: MIT\nlicense: MIT\n" },
    "mends far apart, and no last newline": {
      text: `${colon}${"Step.\n".repeat(20)}[a](references/Guide.md)`,
      files,
    },
    "a folder with a space in its name": { folder: "my demo", text: colon },
    "a placeholder for a key nearby": {
      description: "Note: a",
      fields: "# API_KEY=your-api-key-goes-here\n",
    },
  };

  for (const [title, skill] of Object.entries(cases)) {
    test(`changes nothing, and prints a patch that does what --fix does: ${title}`, (t) => {
      const path = `skills/${skill.folder ?? "demo"}/SKILL.md`;
      const [patched, fixed] = [sandboxWith(t, skill), sandboxWith(t, skill)];
      patched.write({ "mend.patch": patched.hone(["lint", "--diff"]).stdout });
      assert.equal(patched.read(path), fixed.read(path));
      patched.run("git", ["apply", "mend.patch"], { status: 0 });
      lint(fixed, ["--fix"]);
      assert.equal(patched.read(path), fixed.read(path));
    });
  }

  test("wins over --fix", (t) => {
    const sandbox = sandboxWith(t, { text: colon });
    assert.match(sandbox.hone(["lint", "--fix", "--diff"], { status: 1 }).stdout, /^\+description: "Note/m);
    assert.equal(sandbox.read(skillFile), colon);
  });

  test("prints nothing when there is nothing to mend", (t) => {
    assert.equal(sandboxWith(t).hone(["lint", "--diff"], { status: 0 }).stdout, "");
  });

  test("is part of the JSON report", (t) => {
    const sandbox = sandboxWith(t, { text: colon });
    const diff = sandbox.hone(["lint", "--diff"]).stdout;
    assert.deepEqual(lint(sandbox, ["--diff"]).fixes, [{ path: skillFile, count: 1, diff }]);
  });
});

test("--fix turns 300 randomly damaged skills back into what was meant, and then rests", (t) => {
  const { below, pick } = seeded(7);
  const words = [
    "tables",
    "it's",
    '"quoted"',
    "C:\\new",
    "表格",
    "😀",
    "a,b",
    "[x]",
    "{y}",
    "50%",
    "C#",
    "--",
    "then:",
  ];
  const sentence = () => {
    const rest = Array.from({ length: below(6) }, () => pick(words));
    return [pick(["Use when:", "@team", "`csv`", "**Bold**", "[draft] one:"]), ...rest, "end."].join(" ");
  };
  // Each piece of a file is a pair: as it is written, and as it is meant.
  const kept = (text) => [text, text];
  const quoted = (key, value) => {
    const comment = pick(["", " # why: because"]);
    return [`${key}: ${value}${comment}\n`, `${key}: ${JSON.stringify(value)}${comment}\n`];
  };
  const perhaps = (...pieces) => (below(2) === 0 ? pieces : []);

  const sandbox = new Sandbox(t);
  const meant = {};
  for (let index = 0; index < 300; index++) {
    const pieces = [
      ...perhaps(["\ufeff", ""]),
      ...perhaps(["\n", ""]),
      kept(`---\nname:   s${index}\n`),
      ...perhaps(kept("\n# A comment: with a colon\n")),
      quoted("description", sentence()),
      ...perhaps(quoted("when_to_use", sentence())),
      ...perhaps(quoted("argument-hint", pick(["[a]", "[a] [b]", "[a|b] rest"]))),
      ...perhaps(kept("license: MIT\n"), ["license: MIT\n", ""]),
      ...perhaps(kept("metadata:\n"), quoted("    version", pick(["1.10", "007", "1e3"]))),
      kept("---\n\nText:  with spaces  \n\n"),
      ...perhaps(["- 表 [a](References/Guide.md)\n\n", "- 表 [a](references/guide.md)\n\n"]),
      ...perhaps(kept("```\n[a](References/Guide.md)\nkey: a: b\n```\n")),
    ];
    const withEndings = pick([String, crlf]);
    const [written, mended] = [0, 1].map((side) => withEndings(pieces.map((piece) => piece[side]).join("")));
    meant[`skills/s${index}/SKILL.md`] = mended;
    sandbox.write({ [`skills/s${index}/SKILL.md`]: written, [`skills/s${index}/references/guide.md`]: "" });
  }

  const first = lint(sandbox, ["--fix"]);
  for (const [path, text] of Object.entries(meant)) assert.equal(withDoubleQuotes(sandbox.read(path)), text);
  assert.deepEqual(
    first.findings.filter(({ level }) => level === "error"),
    [],
  );
  assert.deepEqual(lint(sandbox, ["--fix"]), { skills: 300, findings: first.findings });
});
