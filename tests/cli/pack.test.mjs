import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { contents, namesIn, printing, readZip, skill, workspace, zipNames } from "../harness/authoring.mjs";
import { goodDescription, skillText } from "../harness/sandbox.mjs";

const tool = (source) => skill("tool", { "src/main.ts": source });

describe("archives", () => {
  test("it needs no earlier build, and writes the archive alone", (t) => {
    const box = workspace(t, tool(printing("one")));
    assert.deepEqual(box.hone(["pack", "--json"], { status: 0 }).json.skills[0].outputs, ["dist/tool.zip"]);
    assert.deepEqual(namesIn(box, "dist"), ["tool.zip"]);
    assert.deepEqual(zipNames(box, "dist/tool.zip"), ["tool/SKILL.md", "tool/scripts/main.mjs"]);
  });

  test("a .skill is the zip that build writes", (t) => {
    const box = workspace(t, tool(printing("one")));
    box.hone(["build"], { status: 0 });
    box.hone(["pack", "--format", "skill", "--out", "out"], { status: 0 });
    assert.deepEqual(contents(box, "out"), { "tool.skill": contents(box, "dist")["tool.zip"] });
  });

  test("it packs the sources as they are now, not what dist holds", (t) => {
    const box = workspace(t, tool(printing("one")));
    box.hone(["build"], { status: 0 });
    box.write({ ...tool(printing("two")), "dist/tool/stray": "" }).hone(["pack"], { status: 0 });
    const [, script, ...rest] = readZip(box, "dist/tool.zip");
    assert.match(script.content.toString(), /"two"/);
    assert.deepEqual(rest, []);
  });

  test("after a failed build it fails too, and the last good zip stays", (t) => {
    const box = workspace(t, tool(printing("one")));
    box.hone(["build"], { status: 0 });
    const good = contents(box, "dist");
    box.write(tool("let x = ;")).hone(["build"], { status: 1 });
    assert.match(box.hone(["pack"], { status: 1 }).stdout, /tool was not packed/);
    assert.deepEqual(contents(box, "dist"), good);
  });

  test("credentials, litter, dependencies and a second SKILL.md stay out", (t) => {
    const unwanted = {
      "assets/.env": "A=1",
      ".DS_Store": "",
      "assets/node_modules/a/index.js": "",
      "assets/SKILL.md": "",
    };
    const box = workspace(t, skill("tool", unwanted));
    box.hone(["pack", "--no-lint"], { status: 0 });
    assert.deepEqual(zipNames(box, "dist/tool.zip"), ["tool/SKILL.md"]);
  });
});

describe("upload limits", () => {
  const pack = (box, target, status, ...flags) =>
    box.hone(["pack", "--target", target, ...flags], { status }).stderr;

  for (const [target, most] of [
    ["claude-ai", 200],
    ["openai", 500],
  ]) {
    test(`${target} takes ${most} files and no more, not counting those that do not ship`, (t) => {
      const assets = Array.from({ length: most - 1 }, (_, n) => [`assets/${n}.txt`, ""]);
      const box = workspace(t, skill("tool", { ...Object.fromEntries(assets), "evals/cases.yaml": "" }));
      pack(box, target, 0);
      box.write({ "skills/tool/assets/extra.txt": "" });
      assert.match(pack(box, target, 1), new RegExp(`at most ${most} files, and this skill has ${most + 1}`));
      assert.equal(zipNames(box, "dist/tool.zip").length, most);
    });
  }

  test("sizes count before zipping: in all for Claude, by the file for OpenAI", (t) => {
    const box = workspace(t, skill("tool", { "assets/large.bin": Buffer.alloc(32_000_000) }));
    assert.match(pack(box, "claude-ai", 1), /at most 30(\.0)? MB before zipping/);
    assert.match(pack(box, "claude-api", 1), /at most 30(\.0)? MB before zipping/);
    assert.match(pack(box, "openai", 1), /large.bin.*at most 25(\.0)? MB in one file/);
    assert.ok(!box.exists("dist"));
  });

  const refusals = [
    ["claude-ai", "a plugin manifest", "tool", { ".claude-plugin/plugin.json": "{}" }, /plugin/],
    [
      "claude-ai",
      "a key beyond the specification",
      "tool",
      { "SKILL.md": skillText("tool", { fields: "version: 1\n" }) },
      /version/,
    ],
    [
      "claude-ai",
      "a tag in the description",
      "tool",
      { "SKILL.md": skillText("tool", { description: `${goodDescription} <b>` }) },
      /SKILL.md:3:/,
    ],
    ["claude-ai", "a reserved name", "claude-tool", {}, /SKILL.md:2:/],
    ["claude-api", "a reserved name", "anthropic-tool", {}, /SKILL.md:2:/],
    [
      "openai",
      "a second SKILL.md that must ship",
      "tool",
      { "SKILL.md": skillText("tool", { body: "Copy [this](assets/SKILL.md).\n" }), "assets/SKILL.md": "x" },
      /exactly one SKILL.md/,
    ],
  ];
  for (const [target, what, name, files, message] of refusals) {
    test(`${target} refuses ${what}, in a skill that packs without a target`, (t) => {
      const box = workspace(t, skill(name, files));
      box.hone(["pack"], { status: 0 });
      assert.match(pack(box, target, 1), message);
    });
  }

  test("--no-lint does not waive what the target refuses", (t) => {
    assert.match(pack(workspace(t, skill("claude-tool")), "claude-ai", 1, "--no-lint"), /SKILL.md:2:/);
  });

  test("a zip inside the zip is a warning", (t) => {
    assert.match(
      pack(workspace(t, skill("tool", { "assets/a.zip": "" })), "claude-ai", 0),
      /a.zip.*warn.*zip inside/,
    );
  });
});
