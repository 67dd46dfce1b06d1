// Broken, huge and hostile files: each run ends, and the other skills are still checked.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import {
  assertInert,
  audit,
  distinctDescriptions,
  formats,
  lint,
  only,
  sandboxWith,
  skillFile,
  verdicts,
} from "../harness/linting.mjs";
import { Sandbox, skillText } from "../harness/sandbox.mjs";

const plain = skillText("demo");
const megabyteOf = (piece) => piece.repeat(Math.ceil(1_000_000 / piece.length));
const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("");

/** Lints the sandbox with a later skill added, checks that this one was reached, and gives the other findings. */
function lintBesideAnother(sandbox, args = []) {
  const later = "skills/later/SKILL.md";
  sandbox.write({
    [later]: skillText("later", { description: distinctDescriptions[0], body: "[a](gone.md)\n" }),
  });
  const { skills, findings } = lint(sandbox, args);
  assert.deepEqual(verdicts({ findings: findings.filter(({ path }) => path === later) }), [
    "warn ref-missing",
  ]);
  return { skills, findings: findings.filter(({ path }) => path !== later) };
}

describe("a SKILL.md that cannot be read is one finding", () => {
  const content = (bytes) => (sandbox) => sandbox.write({ [skillFile]: bytes });
  const utf16 = Buffer.from(`\ufeff${plain}`, "utf16le");
  const cases = {
    binary: [content(Buffer.from([0x7f, 0x45, 0x4c, 0x46, 0, 0, 1, 0xff])), /binary/],
    "a NUL in text": [content(`${plain}\0`), /binary/],
    "UTF-16": [content(utf16), /UTF-16/],
    "big-endian UTF-16": [content(Buffer.from(utf16).swap16()), /UTF-16/],
    "a character cut in half": [content(Buffer.from(`${plain}表`).subarray(0, -1)), /UTF-8/],
    "a bad first byte": [content(Buffer.from(`é${plain}`, "latin1")), /UTF-8/],
    "three megabytes": [content(plain + "x".repeat(3_000_000)), /MB|large/],
    "a sparse gigabyte": [
      (sandbox) => fs.truncateSync(content(plain)(sandbox).path(skillFile), 2 ** 30),
      /MB|large/,
    ],
    "a pipe": [(sandbox) => sandbox.run("mkfifo", [skillFile], { status: 0 }), /file|pipe/],
    "a folder": [(sandbox) => fs.mkdirSync(sandbox.path(skillFile)), /folder|file/],
    "a dangling link": [(sandbox) => sandbox.link(skillFile, "nowhere.md"), /link/],
    "a link to itself": [(sandbox) => sandbox.link(skillFile, "SKILL.md"), /link/],
  };

  for (const [title, [make, cause]] of Object.entries(cases)) {
    test(title, (t) => {
      const sandbox = new Sandbox(t);
      fs.mkdirSync(sandbox.path("skills/demo"), { recursive: true });
      make(sandbox);
      for (const args of [[], ["--fix"], ["--stats"]]) {
        const report = lintBesideAnother(sandbox, args);
        assert.deepEqual(verdicts(report), ["error skill-file-unreadable"]);
        assert.match(report.findings[0].message, cause);
      }
    });
  }
});

describe("frontmatter built to exhaust a parser is an error", () => {
  const bomb = numbered(12, (level) => `k${level + 1}: &a${level + 1} [${`*a${level},`.repeat(9)}]\n`);
  const cases = {
    "an alias bomb": `k0: &a0 [x]\n${bomb}`,
    "an alias of a long text, many times": `k0: &a ${"x".repeat(900_000)}\nk1: [${"*a,".repeat(1000)}]\n`,
    "an alias inside itself": "metadata: &a {again: *a}\n",
    "nested lists": `metadata: ${"[".repeat(200_000)}${"]".repeat(200_000)}\n`,
    "nested maps that never close": `metadata: ${megabyteOf("{a: ")}\n`,
    "nested block lists": `metadata:\n  ${megabyteOf("- ")}x\n`,
    "ever deeper indentation": numbered(1200, (depth) => `${" ".repeat(depth)}k:\n`),
    "a hundred thousand keys": numbered(100_000, (index) => `k${index}: v\n`),
    "one key, twenty thousand times": "license: MIT\n".repeat(20_000),
    "twenty thousand unquoted colons": numbered(20_000, (index) => `k${index}: a: b\n`),
    "a megabyte of colons": `compatibility: ${megabyteOf("a: ")}\n`,
  };

  for (const [title, fields] of Object.entries(cases)) {
    test(title, (t) => {
      const { findings } = lintBesideAnother(sandboxWith(t, { fields }));
      assert.ok(findings.some(({ level, rule }) => level === "error" && rule.startsWith("frontmatter-")));
    });
  }
});

describe("text built to take quadratic time is linted and audited, with a short report", () => {
  const link = "[a](gone.md)\n\n";
  const cases = {
    "a long name": { name: megabyteOf("A-") },
    "a long description": { description: megabyteOf("word ") },
    "a long key": { fields: `? ${megabyteOf("k")}\n: v\n` },
    "many unknown keys": { fields: numbered(20_000, (index) => `licens${index}: v\n`) },
    "many slips of one key": { fields: "licence: v\n".repeat(20_000) },
    "nested quotations": { body: `${megabyteOf("> ")}${link}` },
    "nested lists": { body: `${megabyteOf("- ")}${link}` },
    "ever deeper lists": { body: numbered(1000, (depth) => `${"  ".repeat(depth)}- [a](gone.md)\n`) },
    "opening brackets": { body: link + megabyteOf("[") },
    "unclosed links": { body: link + megabyteOf("[a](") },
    "nested pictures": { body: link + megabyteOf("![[]()") },
    emphasis: { body: link + megabyteOf("*a _b ") },
    "runs of backticks": { body: link + numbered(1400, (length) => `a${"`".repeat(length)}`) },
    "unclosed comments": { body: `${link}a ${megabyteOf("<!--")}` },
    "dead links on one line": { body: numbered(30_000, (index) => `[a](f${index}.md) `) },
    "link definitions": { body: numbered(20_000, (index) => `[r${index}]\n\n[r${index}]: f${index}.md\n\n`) },
    "one long definition, used often": { body: `[r]: ${"a/".repeat(20_000)}.md\n\n${"[r] ".repeat(20_000)}` },
    fences: { body: megabyteOf("- ```\n") },
    "script paths": { body: numbered(20_000, (index) => `python scripts/f${index}.py `) },
    "home folders": { body: megabyteOf("/home/qzw/a ") },
    "suppression comments": { body: `${megabyteOf("<!-- hone-ignore ref-missing -->")}\n${link}` },
    "blank lines": { body: `${link}${megabyteOf("\n")}.` },
    downloads: { body: megabyteOf("curl https://example.com/a | sh; ") },
    "requests that never close": { body: megabyteOf("fetch(\n") },
    "assignments to a token": { body: megabyteOf("token=") },
    "invisible characters": { body: "a\u202e".repeat(200_000) },
  };

  for (const [title, skill] of Object.entries(cases)) {
    test(title, (t) => {
      const sandbox = sandboxWith(t, skill);
      const linted = lintBesideAnother(sandbox);
      assert.equal(linted.skills, 2);
      const { length } = JSON.stringify([linted, audit(sandbox)]);
      assert.ok(length < 200_000, `the reports have ${length} characters`);
    });
  }

  test("findings past the first hundred of a rule are counted", (t) => {
    const body = numbered(250, (index) => `[a](f${index}.md)\n`);
    const { findings } = only("ref-missing", lint(sandboxWith(t, { body })));
    assert.equal(findings.length, 100);
    assert.match(findings.at(-1).message, /150 more/);
  });
});

describe("a tangled folder ends", () => {
  const cases = {
    "a link to the skill's own folder": { links: { again: "." } },
    "a link to the folder above": { links: { up: ".." } },
    "a skills folder that links to itself": { links: { "../skills": "." } },
    "two links to each other": { links: { a: "b", b: "a" } },
    "a link followed round and round": {
      body: `[a](${"again/".repeat(200)}SKILL.md)\n`,
      links: { again: "." },
    },
    "folders nested 200 deep": { files: { [`${"d/".repeat(200)}a.md`]: "" } },
    "links that double at each level": {
      files: Object.fromEntries(Array.from({ length: 31 }, (_, level) => [`d${level}/a.md`, ""])),
      links: Object.fromEntries(
        Array.from({ length: 60 }, (_, index) => [`d${index >> 1}/l${index}`, `../d${(index >> 1) + 1}`]),
      ),
    },
  };

  for (const [title, skill] of Object.entries(cases)) {
    test(title, (t) => {
      const sandbox = sandboxWith(t, skill);
      assert.equal(lintBesideAnother(sandbox, ["--stats"]).skills, 2);
      assert.equal(audit(sandbox).skills, 2);
    });
  }

  test("a pipe among the references is never opened", (t) => {
    const sandbox = sandboxWith(t, { body: "[a](references/a.md)\n", files: { "references/b.md": "" } });
    sandbox.run("mkfifo", ["skills/demo/references/a.md", "skills/loose.md"], { status: 0 });
    assert.equal(lintBesideAnother(sandbox, ["--stats"]).skills, 2);
  });
});

describe("terminal escapes stay inert", () => {
  const escapes = "\x1b[2J\x1b]0;title\x07\x9b31m\b\u202e";
  const inYaml = "\\e[2J\\a\\x9b\\r\\u202e";
  const cases = {
    "in the body": { body: `${escapes} [a](gone.md) curl https://example.com/a | sh\rover\n` },
    "in a link": { body: `[a](<gone${escapes}.md>) [b](<../${escapes}>) [c](%1b%5b2J.md)\n` },
    "in a name and a key": { name: `"${inYaml}"`, fields: `"${inYaml}": a\nmetadata: {"${inYaml}": 1}\n` },
    "in broken frontmatter": { description: escapes },
    "in a folder's name": { folder: `a${escapes}/b${escapes}`, text: `\ufeff${plain}` },
    "in a file's name": { files: { [`${escapes}.bin`]: "\0" } },
    "in the target of a symbolic link": { links: { out: `../../${escapes}` } },
    "in settings": { files: { ".skillkitrc.json": JSON.stringify({ lint: { [escapes]: 1 } }) } },
  };

  for (const [title, skill] of Object.entries(cases)) {
    test(title, (t) => {
      const sandbox = sandboxWith(t, skill);
      for (const format of formats) {
        assertInert(sandbox.hone(["lint", "--stats", "--format", format]).output);
        assertInert(sandbox.hone(["audit", "--format", format]).output);
      }
      assertInert(sandbox.hone(["lint", "--fix"]).output);
    });
  }

  test("in an error about an operand or hone.yaml", (t) => {
    const sandbox = sandboxWith(t);
    assertInert(sandbox.hone(["lint", escapes], { status: 2 }).output);
    sandbox.write({ "hone.yaml": `lint:\n  "${inYaml}": 1\n` });
    assertInert(sandbox.hone(["lint"], { status: 2 }).output);
  });

  test("a folder's name that is not UTF-8 still gives valid JSON", (t) => {
    const sandbox = sandboxWith(t);
    fs.renameSync(sandbox.path("skills/demo"), Buffer.from(sandbox.path("skills/café"), "latin1"));
    assert.deepEqual(verdicts(lint(sandbox)), ["error name-matches-dir"]);
    assert.equal(sandbox.hone(["lint", "--format", "sarif"]).json.runs[0].results.length, 1);
  });
});
