import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import {
  below,
  contents,
  exporting,
  hasEnded,
  isRunning,
  lingerers,
  lingering,
  move,
  namesIn,
  printing,
  relaying,
  remove,
  runBuilt,
  skill,
  textOf,
  workspace,
} from "../harness/authoring.mjs";
import { eventually, Sandbox, skillText } from "../harness/sandbox.mjs";

const main = "skills/tool/src/main.ts";
const bundle = "out/tool/scripts/main.mjs";
const tool = (source, files = {}) => skill("tool", { "src/main.ts": source, ...files });

/** Starts `hone dev`, and resolves once the first sync is done. */
async function develop(box, args = ["--out", "out"], options = {}) {
  const dev = box.start(["dev", ...args], options);
  await dev.waitFor(/watching/);
  dev.until = (condition) => eventually(condition, () => `${condition} after:\n${dev.output}`);
  dev.synced = (path, text) => dev.until(() => textOf(box, path).includes(text));
  return dev;
}

describe("syncing", () => {
  test("code, instructions and assets follow their sources, until Ctrl-C", async (t) => {
    const box = workspace(t, tool(printing("one")));
    const dev = await develop(box);
    assert.equal(runBuilt(box, "out/tool"), "one");
    box.write({ [main]: printing("two") });
    await dev.synced(bundle, '"two"');
    box.write({ "skills/tool/assets/new/deep/a.txt": "first" });
    await dev.synced("out/tool/assets/new/deep/a.txt", "first");
    box.write({ "skills/tool/assets/new/deep/a.txt": "second" });
    await dev.synced("out/tool/assets/new/deep/a.txt", "second");
    remove(box, "skills/tool/assets");
    await dev.until(() => !box.exists("out/tool/assets"));
    assert.equal(await dev.stop(), 130);
    assert.deepEqual(box.list("out"), ["tool/SKILL.md", "tool/scripts/main.mjs"]);
  });

  const saves = {
    "renaming a new file over the old": (box, path, text) =>
      move(box.write({ [`${path}.tmp`]: text }), `${path}.tmp`, path),
    "moving the old file aside first"(box, path, text) {
      move(box, path, `${path}~`);
      remove(box.write({ [path]: text }), `${path}~`);
    },
  };
  for (const [how, save] of Object.entries(saves)) {
    test(`it keeps up with an editor that saves by ${how}`, async (t) => {
      const box = workspace(t, tool(printing("start")));
      const dev = await develop(box);
      for (const text of ["first", "second", "third"]) {
        save(box, "skills/tool/SKILL.md", skillText("tool", { body: text }));
        await dev.synced("out/tool/SKILL.md", text);
        save(box, main, printing(text));
        await dev.synced(bundle, text);
      }
    });
  }

  test("it follows a folder that is replaced whole", async (t) => {
    const box = workspace(t, { ...tool(printing("one")), "next/main.ts": printing("two") });
    const dev = await develop(box);
    move(box, "skills/tool/src", "previous");
    move(box, "next", "skills/tool/src");
    await dev.synced(bundle, '"two"');
    box.write({ [main]: printing("three") });
    await dev.synced(bundle, '"three"');
  });

  test("shared code reaches every skill that uses it, in every --out", async (t) => {
    const source = relaying("@skills/shared");
    const box = workspace(t, {
      ...tool(source),
      ...skill("other", { "src/main.ts": source }),
      "shared/src/index.ts": 'export * from "../../lib/a.js";',
      "lib/a.ts": exporting("one"),
    });
    const dev = await develop(box, ["--out", "out", "--out", "dossier 技能"]);
    for (const [path, text] of [
      ["lib/a.ts", "second"],
      ["shared/src/index.ts", "third"],
    ]) {
      box.write({ [path]: exporting(text) });
      for (const copy of ["out/tool", "out/other", "dossier 技能/tool", "dossier 技能/other"]) {
        await dev.synced(`${copy}/scripts/main.mjs`, text);
      }
    }
  });

  test("a skill added later is picked up", async (t) => {
    const box = workspace(t, skill("first"));
    const dev = await develop(box);
    box.hone(["new", "tool"], { status: 0 });
    await dev.synced(bundle, "Hello");
    box.write({ [main]: printing("edited") });
    await dev.synced(bundle, "edited");
  });

  test("only the named skill is synced, to dist by default", async (t) => {
    const box = workspace(t, { ...skill("first"), ...skill("second") });
    await develop(box, ["second"]);
    assert.deepEqual(box.list("dist"), ["second/SKILL.md"]);
  });

  test("a skill with no workspace is watched from its own folder", async (t) => {
    const box = new Sandbox(t).write(tool(printing("one")));
    const dev = await develop(box, [], { cwd: "skills/tool" });
    box.write({ [main]: printing("two") });
    await dev.synced("skills/tool/dist/tool/scripts/main.mjs", '"two"');
  });

  test("a reader never finds a file missing or half written", async (t) => {
    const version = (n) => skill("tool", { "assets/a.txt": `${n}`.repeat(100_000), "assets/b.txt": `${n}` });
    const box = workspace(t, version(0));
    await develop(box);
    for (let n = 1; n < 6; n++) {
      for (const [path, text] of Object.entries(version(n)))
        move(box.write({ "../home/next": text }), "../home/next", path);
      await eventually(() => {
        const texts = Array.from({ length: 20 }, () => box.read("out/tool/assets/a.txt"));
        for (const text of texts) assert.ok(text === text[0]?.repeat(100_000));
        return texts.at(-1)[0] === `${n}`;
      }, `version ${n}`);
    }
  });

  test("a stack trace names the TypeScript line, unless --no-sourcemap", async (t) => {
    const box = workspace(t, tool('type A = 1;\n\nthrow new Error("boom");\n'));
    await Promise.all([develop(box), develop(box, ["--out", "bare", "--no-sourcemap"])]);
    assert.ok(
      box
        .run("node", ["--enable-source-maps", bundle], { status: 1 })
        .stderr.includes(`${box.path(main)}:3:`),
    );
    assert.doesNotMatch(box.read("bare/tool/scripts/main.mjs"), /sourceMappingURL/);
  });

  test("--json prints a line for each sync", async (t) => {
    const box = workspace(t, tool(printing("one")));
    const dev = await develop(box, ["--json"]);
    box.write({ [main]: "let x = ;" });
    await dev.waitFor(/"ok":false.*\n/);
    const documents = dev.output.match(/^\{.*/gm).map((line) => JSON.parse(line).skills[0].status);
    assert.deepEqual([documents[0], documents.at(-1)], ["built", "failed"]);
  });
});

describe("mistakes do not end the watch", () => {
  const mistakes = [
    ["a compile error", { [main]: "\nlet x = ;" }, /main.ts:2:9/, { [main]: printing("mended") }],
    [
      "a missing file",
      { [main]: relaying("./lib/a.js") },
      /Could not resolve/,
      { "skills/tool/src/lib/a.ts": exporting("mended") },
    ],
    [
      "a missing file elsewhere in the workspace",
      { [main]: relaying("../../../lib/a.js") },
      /Could not resolve/,
      { "lib/a.ts": exporting("mended") },
    ],
    [
      "a missing package",
      { [main]: relaying("dep") },
      /pnpm install/,
      { "node_modules/dep/index.js": exporting("mended") },
    ],
    [
      "broken frontmatter",
      { "skills/tool/SKILL.md": "---\nname: [\n---\n" },
      /not synced/,
      tool(printing("mended")),
    ],
    [
      "broken settings",
      { "hone.yaml": "[" },
      /hone.yaml:\d/,
      { "hone.yaml": "", [main]: printing("mended") },
    ],
  ];
  for (const [what, breakage, message, repair] of mistakes) {
    test(`${what} keeps the last good copy until it is mended`, async (t) => {
      const box = workspace(t, { ...tool(printing("good")), "lib/other.ts": "" });
      const dev = await develop(box);
      const good = contents(box, "out");
      // By rename, since a file that is written in place is empty for a moment, and an empty script compiles.
      for (const [path, text] of Object.entries(breakage))
        move(box.write({ "../home/next": text }), "../home/next", path);
      await dev.waitFor(message);
      assert.deepEqual(contents(box, "out"), good);
      box.write(repair);
      await dev.synced(bundle, "mended");
    });
  }

  test("a skill that is broken from the start is synced once it is mended", async (t) => {
    const box = workspace(t, tool("let x = ;"));
    const dev = await develop(box);
    assert.ok(!box.exists("out/tool"));
    box.write({ [main]: printing("mended") });
    await dev.synced(bundle, "mended");
  });

  test("lint errors are shown, and the skill is synced all the same", async (t) => {
    const box = workspace(
      t,
      skill("tool", { "SKILL.md": skillText("tool", { body: "See [this](/etc/guide.md).\n" }) }),
    );
    assert.match((await develop(box)).output, /ref-relative/);
    assert.ok(box.exists("out/tool/SKILL.md"));
  });

  test("a folder in the way of one skill does not stop the others", async (t) => {
    const box = workspace(t, { ...tool(printing("one")), "out/late/thesis.txt": "mine" });
    const dev = await develop(box);
    box.write(skill("late"));
    await dev.waitFor(/in the way/);
    box.write({ [main]: printing("two"), "hone.yaml": "version: 1\n" });
    await dev.synced(bundle, '"two"');
    assert.deepEqual(box.list("out/late"), ["thesis.txt"]);
  });
});

describe("a renamed skill", () => {
  for (const [out, args] of [
    ["out", ["--out", "out"]],
    ["dist", []],
  ]) {
    test(`takes the place of its old copy in ${out}`, async (t) => {
      const box = workspace(t, skill("before"));
      const dev = await develop(box, args);
      box.write({ "skills/before/SKILL.md": skillText("after") });
      await dev.until(() => namesIn(box, out).join() === "after");
      move(box, "skills/before", "skills/after");
      box.write({ "skills/after/assets/a.txt": "moved" });
      await dev.synced(`${out}/after/assets/a.txt`, "moved");
    });
  }

  test("is followed when its folder and its name change together", async (t) => {
    const box = workspace(t, { ...skill("before"), "next.md": skillText("after") });
    const dev = await develop(box);
    move(box, "skills/before", "skills/after");
    move(box, "next.md", "skills/after/SKILL.md");
    await dev.until(() => namesIn(box, "out").join() === "after");
  });

  test("leaves an old copy that was edited", async (t) => {
    const box = workspace(t, skill("before"));
    const dev = await develop(box);
    box.write({ "out/before/mine.txt": "mine", "skills/before/SKILL.md": skillText("after") });
    await dev.waitFor(/after synced/);
    assert.equal(box.read("out/before/mine.txt"), "mine");
  });
});

describe("the user's files", () => {
  test("sources and strangers in the way stop it at the start", (t) => {
    const box = workspace(t, { ...tool(printing("one")), "out/tool/thesis.txt": "mine" });
    const before = contents(box, ".");
    assert.match(
      box.hone(["dev", "tool", "--out", "skills"], { status: 2, timeout: 20_000 }).stderr,
      /source folder/,
    );
    assert.match(
      box.hone(["dev", "tool", "--out", "out"], { status: 2, timeout: 20_000 }).stderr,
      /in the way/,
    );
    assert.deepEqual(contents(box, "."), before);
  });

  test("an edit of the copy is backed up before the next sync", async (t) => {
    const box = workspace(t, tool(printing("one")));
    const dev = await develop(box);
    box.write({ ...below("out/tool", { "mine.txt": "mine" }), [main]: printing("two") });
    await dev.waitFor(/backup is .*\n/);
    assert.equal(box.read(`${dev.output.match(/backup is (.*)/)[1]}/mine.txt`), "mine");
  });
});

describe("--run", () => {
  test("runs each new bundle with shell text for arguments, but not after a copy alone", async (t) => {
    const source = (word) =>
      `console.log("${word}", JSON.stringify(process.argv.slice(2)));\nprocess.exitCode = 1;`;
    const box = workspace(t, tool(source("first")));
    const dev = await develop(box, ["--out", "out", "--run", `say 'two words' "$WHO"`], {
      env: { WHO: "世界" },
    });
    await dev.waitFor(/first \["say","two words","世界"\]/);
    box.write({ "skills/tool/assets/a.txt": "copied" });
    await dev.synced("out/tool/assets/a.txt", "copied");
    box.write({ [main]: source("second") });
    await dev.waitFor(/second \[/);
    assert.equal(dev.output.match(/first \[/g).length, 1);
  });

  test("ends the earlier script before the next, and the last on Ctrl-C", async (t) => {
    const box = workspace(t);
    box.write(tool(lingering(box.path("../ids"))));
    const dev = await develop(box, ["--run"]);
    await lingerers(box, "../ids");
    fs.appendFileSync(box.path(main), printing("again"));
    const [first, second] = await lingerers(box, "../ids", 2);
    assert.deepEqual([isRunning(first), isRunning(second)], [false, true]);
    assert.equal(await dev.stop(), 130);
    assert.ok(!isRunning(second));
  });

  test("a second Ctrl-C does not leave a stubborn script behind", async (t) => {
    const box = workspace(t);
    box.write(tool(`process.on("SIGTERM", () => console.log("not yet"));${lingering(box.path("../ids"))}`));
    const dev = await develop(box, ["--run"]);
    const [id] = await lingerers(box, "../ids");
    dev.stop();
    await dev.waitFor(/not yet/);
    assert.equal(await dev.stop(), 130);
    await hasEnded(id);
  });

  test("says so when Node is missing", (t) => {
    const { stderr } = workspace(t, tool("")).hone(["dev", "--run"], {
      env: { PATH: "/nowhere" },
      status: 2,
      timeout: 20_000,
    });
    assert.match(stderr, /`node` is not on PATH/);
  });
});
