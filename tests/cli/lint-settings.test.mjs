// Telling `hone lint` what to report: hone.yaml, .skillkitrc.json, comments and baselines.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import {
  distinctDescriptions,
  lint,
  located,
  marksIn,
  only,
  placeOf,
  sandboxWith,
  skillFile,
  verdicts,
  withoutMarks,
} from "../harness/linting.mjs";
import { goodDescription, skillText } from "../harness/sandbox.mjs";

const deadLink = { body: "[a](gone.md)\n" };
const tenLines = { body: `${"Step.\n".repeat(9)}Last.` };
const withNeighbour = (description) => ({
  files: { "../other/SKILL.md": skillText("other", { description }) },
});

describe("hone.yaml", () => {
  // What stands under `lint:`, a skill, and its findings.
  const cases = {
    "raises a level": ["rules: {ref-missing: error}", deadLink, ["error ref-missing"]],
    "lowers a level": ["rules: {name-matches-dir: info}", { name: "other" }, ["info name-matches-dir"]],
    "switches a rule off": ["rules: {ref-missing: off}", deadLink, []],
    "switches a rule on": [
      "rules: {frontmatter-host-key: warn}",
      { fields: "model: opus\n" },
      ["warn frontmatter-host-key"],
    ],
    "switches off a rule about the collection": [
      "rules: {description-overlap: off}",
      withNeighbour(goodDescription),
      [],
    ],
    "gives a level and an option together": [
      "rules: {body-line-limit: {level: warn, max: 9}}",
      tenLines,
      ["warn body-line-limit"],
    ],
    "moves the early warning": ["rules: {body-line-soft: {max: 9}}", tenLines, ["warn body-line-soft"]],
    "moves the shortest description": [
      "rules: {description-length: {min: 200}}",
      {},
      ["warn description-length"],
    ],
    "replaces the trigger phrases": [
      "rules: {description-trigger: {hints: [wenn]}}",
      {},
      ["info description-trigger"],
    ],
    "matches phrases in any case": [
      "rules: {description-negative: {hints: [ÜBER]}}",
      { description: `${goodDescription} über` },
      [],
    ],
    "allows keys": [
      "rules: {frontmatter-unknown-key: {allow: [owner]}}",
      { fields: "owner: a\nrisk: b\n" },
      ["warn frontmatter-unknown-key"],
    ],
    "sets the listing budget": [
      "rules: {listing-budget: {characters: 150}}",
      withNeighbour(distinctDescriptions[0]),
      ["warn listing-budget"],
    ],
    "takes skill-kits' names for options": ["bodyLinesFail: 9", tenLines, ["error body-line-limit"]],
    "names one target": ["targets: copilot", { fields: "argument-hint: [a]\n" }, ["error argument-hint"]],
    "names several targets": [
      "targets: [codex, copilot]",
      { fields: "argument-hint: [a]\nmetadata: a\n" },
      ["error argument-hint", "error metadata-type"],
    ],
    "lets a chosen level outrank a target": [
      "{targets: copilot, rules: {argument-hint: info}}",
      { fields: "argument-hint: [a]\n" },
      ["info argument-hint"],
    ],
    "does not wake what only a target minds by changing a level": [
      "rules: {field-type: warn}",
      { fields: "allowed-tools: Read, Grep\n" },
      [],
    ],
    "may have an empty section": ["", deadLink, ["warn ref-missing"]],
  };

  for (const [title, [settings, skill, expected]] of Object.entries(cases)) {
    test(title, (t) => {
      const sandbox = sandboxWith(t, skill).write({ "hone.yaml": `lint:\n  ${settings}\n` });
      assert.deepEqual(verdicts(lint(sandbox)), expected);
    });
  }

  test("ignores skills by pattern", (t) => {
    const sandbox = sandboxWith(t, { files: { "../draft-a/SKILL.md": "", "../vendor/b/SKILL.md": "" } });
    sandbox.write({ "hone.yaml": 'lint:\n  ignore: ["draft-*", skills/vendor/]\n' });
    assert.deepEqual(lint(sandbox), { skills: 1, findings: [] });
  });

  test("gives way to --target", (t) => {
    const sandbox = sandboxWith(t, { fields: "argument-hint: [a]\n" }).write({
      "hone.yaml": "lint: {targets: copilot}\n",
    });
    assert.deepEqual(verdicts(lint(sandbox, ["--target", "codex"])), ["warn argument-hint"]);
  });

  test("applies wherever lint is run from, and only to its own workspace", (t) => {
    const text = skillText("demo", deadLink);
    const sandbox = sandboxWith(t, deadLink).write({
      "a/hone.yaml": "lint: {rules: {ref-missing: error}}\n",
      "a/skills/demo/SKILL.md": text,
    });
    assert.deepEqual(verdicts(lint(sandbox)), ["error ref-missing", "warn ref-missing"]);
    assert.deepEqual(verdicts(lint(sandbox, ["../skills/demo"], { cwd: "a" })), ["warn ref-missing"]);
  });

  test("may have a byte order mark and CRLF", (t) => {
    const sandbox = sandboxWith(t, deadLink).write({
      "hone.yaml": "\ufefflint:\r\n  rules:\r\n    ref-missing: off\r\n",
    });
    assert.deepEqual(verdicts(lint(sandbox)), []);
  });
});

describe("a mistake in settings stops the run, and is shown in place", () => {
  const cases = {
    "an unknown section": ["hone.yaml", "‸lnt: {}\n", /lint/],
    "an unknown setting": ["hone.yaml", "lint:\n  ‸target: codex\n", /targets/],
    "an unknown rule": ["hone.yaml", "lint:\n  rules:\n    ‸ref-mising: off\n", /ref-missing/],
    "a rule of audit": ["hone.yaml", "lint:\n  rules:\n    ‸secret: off\n", /secret/],
    "an unknown level": ["hone.yaml", "lint:\n  rules:\n    ref-missing: ‸warning\n", /\bwarn\b/],
    "another rule's option": ["hone.yaml", "lint:\n  rules:\n    body-line-limit: {‸min: 3}\n", /max/],
    "a word for a number": ["hone.yaml", "lint:\n  bodyLinesFail: ‸many\n", /number/],
    "a negative number": ["hone.yaml", "lint:\n  bodyLinesFail: ‸-1\n", /number/],
    "a share of over 100 percent": [
      "hone.yaml",
      "lint:\n  rules:\n    description-overlap: {percent: ‸650}\n",
      /100/,
    ],
    "an unknown target": ["hone.yaml", "lint:\n  targets: [codex, ‸gemeni]\n", /gemini/],
    "a list of rules": ["hone.yaml", "lint:\n  rules: ‸[ref-missing]\n", /list/],
    "a rule set twice": ["hone.yaml", "lint:\n  rules:\n    ref-case: off\n    ‸ref-case: warn\n", /twice/],
    "a tab": ["hone.yaml", "lint:\n‸\trules: {}\n", /tab/],
    "a later version": ["hone.yaml", "version: ‸2\n", /upgrade/],
    "a skills folder outside the workspace": ["hone.yaml", "skills: ‸..\n", /outside/],
    "an empty file": [".skillkitrc.json", "‸", /^(?![\s\S]*json\.exception).*empty/],
    "a comma too many": [".skillkitrc.json", '{"lint": {\n"bodyLinesFail": 9,‸}}', /comma/],
  };

  for (const [title, [file, text, message]] of Object.entries(cases)) {
    test(title, (t) => {
      const sandbox = sandboxWith(t).write({ [file]: withoutMarks(text) });
      const { stdout, stderr } = sandbox.hone(["lint"], { status: 2 });
      assert.equal(stdout, "");
      assert.ok(stderr.includes(`${file}:${marksIn(text)[0]}:`), stderr);
      assert.match(stderr, message);
      assert.ok(sandbox.hone(["lint", "--json"], { status: 2 }).json.error.includes(file));
    });
  }

  test("a pipe in place of hone.yaml is not waited for", (t) => {
    const sandbox = sandboxWith(t);
    sandbox.run("mkfifo", ["hone.yaml"], { status: 0 });
    assert.match(sandbox.hone(["lint"], { status: 2, timeout: 30_000 }).stderr, /hone\.yaml/);
  });
});

describe(".skillkitrc.json", () => {
  const settings = (options) => JSON.stringify({ locale: "en", lint: options });
  const cases = {
    bodyLinesFail: [9, "error body-line-limit"],
    bodyLinesWarn: [9, "warn body-line-soft"],
    descriptionMinChars: [200, "warn description-length"],
    triggerHints: [["wenn"], "info description-trigger"],
    negativeHints: [["nicht"], "info description-negative"],
  };

  for (const [option, [value, verdict]] of Object.entries(cases)) {
    test(`sets ${option}`, (t) => {
      const sandbox = sandboxWith(t, tenLines).write({ ".skillkitrc.json": settings({ [option]: value }) });
      assert.deepEqual(verdicts(lint(sandbox)), [verdict]);
    });
  }

  test("may have comments", (t) => {
    const sandbox = sandboxWith(t, tenLines).write({
      ".skillkitrc.json": `// Ours.\n${settings({ bodyLinesFail: 9 })}`,
    });
    assert.deepEqual(verdicts(lint(sandbox)), ["error body-line-limit"]);
  });

  test("is taken from the nearest folder alone, however the skill is named", (t) => {
    const sandbox = sandboxWith(t, {
      ...tenLines,
      files: { ".skillkitrc.json": settings({ bodyLinesWarn: 9 }) },
    });
    sandbox.write({ ".skillkitrc.json": settings({ descriptionMinChars: 200 }) });
    for (const args of [[], ["skills/demo"], [skillFile]])
      assert.deepEqual(verdicts(lint(sandbox, args)), ["warn body-line-soft"]);
  });

  test("gives way to hone.yaml, option by option", (t) => {
    const sandbox = sandboxWith(t, tenLines).write({
      ".skillkitrc.json": settings({ bodyLinesFail: 9, descriptionMinChars: 200 }),
      "hone.yaml": "lint: {bodyLinesFail: 500}\n",
    });
    assert.deepEqual(verdicts(lint(sandbox)), ["warn description-length"]);
  });

  test("warns once of each option that it cannot use, and keeps the default", (t) => {
    const sandbox = sandboxWith(t, { ...tenLines, ...withNeighbour(distinctDescriptions[0]) });
    sandbox.write({ ".skillkitrc.json": '{"lint": {\n"bodyLinesFail": "9",\n"bodyLinesWran": 9}}' });
    const report = lint(sandbox);
    assert.deepEqual(located(report), [
      ".skillkitrc.json:2:1 warn settings",
      ".skillkitrc.json:3:1 warn settings",
    ]);
    assert.match(report.findings[1].hint, /bodyLinesWarn/);
  });
});

describe("a hone-ignore comment", () => {
  // A ‸ marks each finding that is left.
  const cases = {
    "covers its own line": { body: "[a](a.md) <!-- hone-ignore ref-missing -->\n[b](‸b.md)\n" },
    "covers the next line when it stands alone": {
      body: "<!-- hone-ignore ref-missing -->\n\n[a](a.md)\n[b](‸b.md)\n",
    },
    "covers only the rules that it names": {
      body: "[a](a.md) [b](‸/b.md) <!-- hone-ignore ref-missing -->\n",
    },
    "may name several rules": {
      body: "[a](a.md) [b](/b.md) <!-- hone-ignore ref-missing, ref-relative -->\n",
    },
    "may give a reason": {
      body: "[a](a.md) [b](‸/b.md) <!-- hone-ignore ref-missing -- written at run time -->\n",
    },
    "needs no spaces": { body: "[a](a.md) <!--hone-ignore ref-missing-->\n" },
    "may share a line with another": {
      body: "[a](a.md) [b](/b.md) <!-- hone-ignore ref-missing --> <!-- hone-ignore ref-relative -->\n",
    },
    "covers the whole file from anywhere, as hone-ignore-file": {
      body: "[a](a.md) [b](‸/b.md)\n\n<!-- hone-ignore-file ref-missing -->\n",
    },
    "works in YAML": {
      fields:
        "owner: a # hone-ignore frontmatter-unknown-key\n# hone-ignore frontmatter-unknown-key\nrisk: b\n‸team: c\n",
    },
    "works in a code block": { body: "```sh\ncd /home/qzw/a # hone-ignore home-path\n```\n" },
    "covers a finding about the collection": {
      description: `${goodDescription} # hone-ignore description-overlap`,
      files: { "../a/SKILL.md": skillText("a") },
    },
    "does nothing as prose": { body: "Write hone-ignore ref-missing near [a](‸a.md).\n" },
    "does nothing when it is only quoted": {
      body: "Write `<!-- hone-ignore-file ref-missing -->`.\n\n[a](‸a.md)\n",
    },
  };

  for (const [title, skill] of Object.entries(cases)) {
    test(title, (t) => {
      const sandbox = sandboxWith(t, skill);
      assert.deepEqual(lint(sandbox).findings.map(placeOf), sandbox.marked);
    });
  }

  test("works with CRLF", (t) => {
    const text = skillText("demo", { body: "<!-- hone-ignore ref-missing -->\n[a](a.md)\n" }).replaceAll(
      "\n",
      "\r\n",
    );
    assert.deepEqual(verdicts(lint(sandboxWith(t, { text }))), ["info line-endings"]);
  });
});

describe("a baseline", () => {
  const body = "[a](step1.md)\n";
  const withBaseline = ["--baseline", "baseline.json"];
  function adopted(context) {
    const sandbox = sandboxWith(context, { name: "other", body });
    sandbox.hone(["lint", "--write-baseline", "baseline.json"], { status: 0 });
    return sandbox;
  }

  test("accepts today's findings, and says how many", (t) => {
    assert.match(
      adopted(t).hone(["lint", "--strict", ...withBaseline], { status: 0 }).output,
      /2 in the baseline/,
    );
  });

  const edits = {
    "still accepts a finding that moved": [`More.\n\n${body}`, 0],
    "does not mind a finding that was mended": ["Go.\n", 0],
    "reports a new finding of the same rule": [`${body}[b](other.md)\n`, 1],
    "reports one more of the same finding": [body + body, 1],
    "reports a new finding that differs from a mended one by a digit": ["[a](step2.md)\n", 1],
  };
  for (const [title, [edited, count]] of Object.entries(edits)) {
    test(title, (t) => {
      const sandbox = adopted(t).write({ [skillFile]: skillText("other", { body: edited }) });
      assert.deepEqual(verdicts(lint(sandbox, withBaseline)), Array(count).fill("warn ref-missing"));
    });
  }

  test("still accepts a long body that changed its length", (t) => {
    const sandbox = sandboxWith(t, { body: "Step.\n".repeat(600) });
    sandbox.hone(["lint", "--write-baseline", "baseline.json"], { status: 0 });
    sandbox.write({ [skillFile]: skillText("demo", { body: "Step.\n".repeat(590) }) });
    assert.deepEqual(verdicts(lint(sandbox, withBaseline)), []);
  });

  test("reports the same finding in another skill", (t) => {
    const sandbox = adopted(t).write({ "skills/new/SKILL.md": skillText("new", { body }) });
    assert.deepEqual(only("ref-missing", lint(sandbox, withBaseline)).findings.map(placeOf), [
      "skills/new/SKILL.md:6:5",
    ]);
  });

  test("works in another checkout, and from a subfolder", (t) => {
    const sandbox = sandboxWith(t, { name: "other", body }).write({
      "baseline.json": adopted(t).read("baseline.json"),
    });
    assert.deepEqual(
      verdicts(lint(sandbox, ["--baseline", "../../baseline.json"], { cwd: "skills/demo" })),
      [],
    );
  });

  test("may be named in hone.yaml, and loses nothing when written again", (t) => {
    const sandbox = adopted(t).write({ "hone.yaml": "lint: {baseline: baseline.json}\n" });
    const first = sandbox.read("baseline.json");
    assert.deepEqual(verdicts(lint(sandbox, [], { cwd: "skills" })), []);
    sandbox.hone(["lint", "--write-baseline", "baseline.json"], { status: 0 });
    assert.equal(sandbox.read("baseline.json"), first);
  });

  test("keeps the entries of skills and rules that a later run did not check", (t) => {
    const sandbox = adopted(t).write({
      "skills/new/SKILL.md": skillText("new", { description: distinctDescriptions[0], body }),
    });
    for (const args of [["lint", "skills/new"], ["audit"]]) {
      sandbox.hone([...args, "--write-baseline", "baseline.json"], { status: 0 });
      assert.deepEqual(verdicts(lint(sandbox, withBaseline)), []);
    }
  });

  test("is not written over a file of another kind", (t) => {
    const sandbox = sandboxWith(t, deadLink).write({ "package.json": "{}" });
    for (const file of ["package.json", skillFile]) {
      const before = sandbox.read(file);
      sandbox.hone(["lint", "--write-baseline", file], { status: 2 });
      assert.equal(sandbox.read(file), before);
    }
  });

  const damage = {
    "is missing": (path) => fs.rmSync(path),
    "is cut short": (path) => fs.truncateSync(path, 40),
    "is a list": (path) => fs.writeFileSync(path, "[]"),
    "has a later version": (path) => fs.writeFileSync(path, '{"version": 2, "findings": []}'),
    "has an entry with no rule": (path) =>
      fs.writeFileSync(path, '{"version": 1, "findings": [{"path": "a"}]}'),
  };
  for (const [title, spoil] of Object.entries(damage)) {
    test(`that ${title} stops the run`, (t) => {
      const sandbox = adopted(t);
      spoil(sandbox.path("baseline.json"));
      assert.match(sandbox.hone(["lint", ...withBaseline], { status: 2 }).stderr, /baseline\.json/);
    });
  }
});
