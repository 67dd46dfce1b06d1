// What `hone lint` prints: the four formats, `--stats` and `--explain`.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import {
  distinctDescriptions,
  formats,
  lint,
  rulesOf,
  sandboxWith,
  skillFile,
  verdicts,
} from "../harness/linting.mjs";
import { goodDescription, repository, Sandbox, skillText } from "../harness/sandbox.mjs";

const oneOfEachLevel = { name: "other", description: `<b> ${goodDescription}`, body: "See [a](gone.md).\n" };
const awkward = {
  folder: 'a b,c:d%0A#"é\n::error::x',
  name: "demo",
  fields: '"50% ::error::{0} \\"\\\\": a\n',
};
const awkwardPath = `skills/${awkward.folder}/SKILL.md`;

describe("text", () => {
  test("gives the place, rule, underlined source and mend, then a summary", (t) => {
    const { stdout, output } = sandboxWith(t, { body: "See [a](gone.md).\n" }).hone(["lint"], { status: 0 });
    const [heading, source, underline, hint] = stdout.split("\n");
    assert.match(heading, /^skills\/demo\/SKILL\.md:6:9: warn\[ref-missing\]: .*gone\.md/);
    assert.equal(source, "  6 | See [a](gone.md).");
    assert.equal(underline, "    |         ^^^^^^^");
    assert.match(hint, /^ {4}= hint: \w/);
    assert.match(output, /1 skill: 1 warning/);
  });

  const alignments = {
    "wide characters": ["表格😀", 3],
    "combining accents": ["e\u0301e\u0301", -2],
    "a tab": ["a\tb", 0],
    "a very long line": ["word ".repeat(1000), 0],
  };
  for (const [title, [before, extraCells]] of Object.entries(alignments)) {
    test(`keeps the underline in place after ${title}`, (t) => {
      const { stdout } = sandboxWith(t, { body: `${before} [a](gone.md)\n` }).hone(["lint"]);
      const [, source, underline] = stdout.split("\n");
      assert.doesNotMatch(source, /\t/);
      assert.ok(source.length < 300);
      assert.equal(
        underline.indexOf("^"),
        [...source.slice(0, source.indexOf("gone.md"))].length + extraCells,
      );
    });
  }

  test("counts each level, and what --fix would mend", (t) => {
    const { output } = sandboxWith(t, { ...oneOfEachLevel, fields: "argument-hint: [a]\n" }).hone(["lint"], {
      status: 1,
    });
    assert.match(output, /1 error, 2 warnings, 1 note.*--fix mends 1/);
  });

  test("gives paths from the current folder", (t) => {
    const { stdout } = sandboxWith(t, oneOfEachLevel).hone(["lint"], { cwd: "skills/demo" });
    assert.match(stdout, /^SKILL\.md:2:7: /);
  });

  test("has colour only when asked, and never in the other formats", (t) => {
    const sandbox = sandboxWith(t, oneOfEachLevel);
    const hasColour = (...args) => sandbox.hone(["lint", ...args]).stdout.includes("\x1b[");
    assert.equal(hasColour(), false);
    assert.deepEqual(
      formats.filter((format) => hasColour("--color", "always", "--format", format)),
      ["text"],
    );
  });

  test("counts a flood of notes, which --verbose lists", (t) => {
    const values = Array.from({ length: 30 }, (_, index) => `  k${index}: 1\n`).join("");
    const sandbox = sandboxWith(t, { fields: `metadata:\n${values}` });
    const { output } = sandbox.hone(["lint"], { status: 0 });
    assert.match(output, /30 notes.*--verbose/);
    assert.doesNotMatch(output, /metadata-type/);
    assert.equal(sandbox.hone(["lint", "--verbose"]).stdout.match(/info\[metadata-type\]/g).length, 30);
  });
});

describe("json", () => {
  test("has the count of skills, and each finding's rule, level, place and message", (t) => {
    const { skills, findings } = lint(sandboxWith(t, oneOfEachLevel));
    assert.equal(skills, 1);
    assert.deepEqual(
      findings.map(({ rule, level, path, line, column, message, kind }) => [
        rule,
        level,
        path,
        line,
        column,
        typeof message,
        kind,
      ]),
      [
        ["name-matches-dir", "error", skillFile, 2, 7, "string", "spec"],
        ["description-markup", "info", skillFile, 3, 14, "string", "host"],
        ["ref-missing", "warn", skillFile, 6, 9, "string", "advice"],
      ],
    );
  });

  test("is what --json prints, with nothing on stderr", (t) => {
    const sandbox = sandboxWith(t, oneOfEachLevel);
    const { json, stderr } = sandbox.hone(["lint", "--json"], { status: 1 });
    assert.deepEqual(json, lint(sandbox));
    assert.equal(stderr, "");
  });

  test("keeps awkward characters of paths and messages", (t) => {
    const finding = lint(sandboxWith(t, awkward)).findings.at(-1);
    assert.equal(finding.path, awkwardPath);
    assert.ok(finding.message.includes('50% ::error::{0} "\\'), finding.message);
  });

  test("is also the form of an error under --format json", (t) => {
    const { json } = sandboxWith(t).hone(["lint", "--format", "json", "./none"], { status: 2 });
    assert.equal(json.ok, false);
  });
});

describe("sarif", () => {
  const runOf = (sandbox, options) => sandbox.hone(["lint", "--format", "sarif"], options).json.runs[0];

  test("has a result for each finding, and describes each rule that it uses", (t) => {
    const sandbox = sandboxWith(t, oneOfEachLevel);
    const { version, runs } = sandbox.hone(["lint", "--format", "sarif"], { status: 1 }).json;
    const [{ tool, results, columnKind }] = runs;
    assert.deepEqual([version, tool.driver.name, columnKind], ["2.1.0", "hone", "unicodeCodePoints"]);
    assert.deepEqual(
      results.map(({ level }) => level),
      ["error", "note", "warning"],
    );
    assert.deepEqual(
      tool.driver.rules.map(({ id }) => id),
      results.map(({ ruleId }) => ruleId).sort(),
    );
    assert.ok(tool.driver.rules.every((rule) => rule.shortDescription.text && rule.help.text));
    assert.deepEqual(results[2].locations[0].physicalLocation, {
      artifactLocation: { uri: skillFile },
      region: { startLine: 6, startColumn: 9, endLine: 6, endColumn: 16 },
    });
  });

  test("is a whole log when there are no findings", (t) => {
    assert.deepEqual(runOf(sandboxWith(t), { status: 0 }).results, []);
  });

  test("encodes paths as URIs, and doubles braces in messages", (t) => {
    const { locations, message } = runOf(sandboxWith(t, awkward)).results.at(-1);
    const { uri } = locations[0].physicalLocation.artifactLocation;
    assert.match(uri, /^[\w%/.,-]+$/);
    assert.equal(decodeURIComponent(uri), awkwardPath);
    assert.match(message.text, /\{\{0\}\}/);
  });

  test("gives paths from the root of the repository", (t) => {
    const sandbox = sandboxWith(t, oneOfEachLevel).write({ ".git/HEAD": "" });
    const [result] = runOf(sandbox, { cwd: "skills/demo" }).results;
    assert.equal(result.locations[0].physicalLocation.artifactLocation.uri, skillFile);
  });
});

describe("github", () => {
  const annotations = (sandbox, options) =>
    sandbox.hone(["lint", "--format", "github"], options).stdout.split("\n").slice(0, -1);

  test("has one annotation for each finding, with paths from the root of the repository", (t) => {
    const sandbox = sandboxWith(t, oneOfEachLevel).write({ ".git/HEAD": "" });
    assert.deepEqual(
      annotations(sandbox, { cwd: "skills", status: 1 }).map((line) => line.split("::")[1]),
      [
        `error file=${skillFile},line=2,col=7,endColumn=12,title=name-matches-dir`,
        `notice file=${skillFile},line=3,col=14,endColumn=15,title=description-markup`,
        `warning file=${skillFile},line=6,col=9,endColumn=16,title=ref-missing`,
      ],
    );
  });

  test("lets no path or message start a command of its own", (t) => {
    const sandbox = sandboxWith(t, awkward);
    const lines = annotations(sandbox);
    assert.equal(lines.length, lint(sandbox).findings.length);
    for (const line of lines)
      assert.match(line, /^::\w+ file=skills\/a b%2Cc%3Ad%250A[^,:]+,line=\d+,[^:]+::/);
    assert.match(lines.at(-1), /50%25.*%0Ahint: /);
  });
});

describe("exit status", () => {
  // With no flag, and with --strict.
  const cases = {
    "no findings": [{}, 0, 0],
    "a note": [{ description: oneOfEachLevel.description }, 0, 0],
    "a warning": [{ body: oneOfEachLevel.body }, 0, 1],
    "an error": [{ name: "other" }, 1, 1],
  };

  for (const [title, [skill, usual, strict]] of Object.entries(cases)) {
    test(`for ${title} is the same in every format`, (t) => {
      const sandbox = sandboxWith(t, skill);
      for (const format of formats) {
        sandbox.hone(["lint", "--format", format], { status: usual });
        sandbox.hone(["lint", "--format", format, "--strict"], { status: strict });
      }
    });
  }

  test("--quiet keeps only what fails the run", (t) => {
    const sandbox = sandboxWith(t, oneOfEachLevel);
    assert.deepEqual(verdicts(lint(sandbox, ["--quiet"])), ["error name-matches-dir"]);
    assert.deepEqual(verdicts(lint(sandbox, ["--quiet", "--strict"])), [
      "error name-matches-dir",
      "warn ref-missing",
    ]);
  });

  test("--quiet still counts what it does not list", (t) => {
    const { stdout } = sandboxWith(t, oneOfEachLevel).hone(["lint", "--quiet"], { status: 1 });
    assert.match(stdout, /1 error, 1 warning/);
  });

  test("an unknown format is a usage error", (t) => {
    assert.match(sandboxWith(t).hone(["lint", "--format", "xml"], { status: 2 }).stderr, /xml[\s\S]*sarif/);
  });
});

describe("--stats", () => {
  const prose = "Read the table, then convert each row.\n";
  const twoSkills = (t) =>
    sandboxWith(t, {
      body: prose.repeat(10),
      files: {
        "references/a.md": prose.repeat(100),
        "../other/SKILL.md": skillText("other", { description: distinctDescriptions[0] }),
        "../other/assets/logo.png": Buffer.alloc(5000),
      },
    });

  test("gives whole numbers of tokens for the description, the body and the references", (t) => {
    const [demo, other] = lint(twoSkills(t), ["--stats"]).stats;
    assert.deepEqual([demo.name, demo.path, other.name], ["demo", skillFile, "other"]);
    assert.deepEqual(Object.keys(demo.tokens), ["description", "body", "references"]);
    assert.ok(Object.values(demo.tokens).every(Number.isInteger));
    const { description, body, references } = demo.tokens;
    assert.ok(0 < description && description < body && body < references);
    assert.equal(other.tokens.references, 0);
  });

  test("prints the same figures as a table with a total", (t) => {
    const sandbox = twoSkills(t);
    const [demo, other] = lint(sandbox, ["--stats"]).stats.map(({ tokens }) => Object.values(tokens));
    const table = sandbox.hone(["lint", "--stats"], { status: 0 }).stdout.replaceAll(",", "");
    const rows = { demo, other, total: demo.map((count, column) => count + other[column]) };
    for (const [name, counts] of Object.entries(rows))
      assert.match(table, new RegExp(`^${name} +${counts.join(" +")} `, "m"));
  });
});

describe("--explain", () => {
  test("describes each rule of lint and audit in the words of the reference", (t) => {
    const sandbox = new Sandbox(t);
    const reference = sandbox.hone(["lint", "--explain", "all"], { status: 0 }).stdout;
    for (const { id, kind, level } of [...rulesOf(sandbox, "lint"), ...rulesOf(sandbox, "audit")]) {
      const { stdout } = sandbox.hone(["lint", "--explain", id], { status: 0 });
      assert.match(stdout, new RegExp(`${id}\\n\\n.*Kind: ${kind}\\. Default level: ${level}\\.\\n\\n\\S`));
      assert.ok(reference.includes(stdout.trim()), id);
    }
  });

  test("names a rule's options and their defaults, also in JSON", (t) => {
    const { json } = new Sandbox(t).hone(["lint", "--explain", "body-line-limit", "--json"], { status: 0 });
    assert.equal(json.rule, "body-line-limit");
    assert.match(json.explanation, /`max`.*`bodyLinesFail`.*`500`/);
  });

  test("suggests the nearest rule for one that does not exist", (t) => {
    assert.match(
      new Sandbox(t).hone(["lint", "--explain", "ref-mising"], { status: 2 }).stderr,
      /ref-missing/,
    );
  });

  test("all is what docs/rules.md holds", (t) => {
    const { stdout } = new Sandbox(t).hone(["lint", "--explain", "all"], { status: 0 });
    assert.equal(fs.readFileSync(join(repository, "docs/rules.md"), "utf8"), stdout, "run `make docs`");
  });
});
