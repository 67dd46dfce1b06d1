import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  contents,
  exporting,
  move,
  printing,
  relaying,
  remove,
  skill,
  workspace,
} from "../harness/authoring.mjs";
import { skillText } from "../harness/sandbox.mjs";

const main = "skills/tool/src/main.ts";
const tool = (source, files = {}) => skill("tool", { "src/main.ts": source, ...files });
const paths = (map) => JSON.stringify({ compilerOptions: { paths: map } });

/** hone does not cache a file as young as the clock's last tick, and these tests are about what it does cache. */
async function build(box, flags = [], options = {}) {
  await sleep(12);
  return box.hone(["build", "--json", ...flags], { status: 0, ...options }).json.skills;
}

/** What a build gives with no cache and no earlier output. */
function cleanOutput(box, flags = []) {
  const scratch = fs.mkdtempSync(`${box.home}/clean-`);
  box.hone(["build", "--out", `${scratch}/out`, ...flags], {
    env: { XDG_CACHE_HOME: `${scratch}/cache` },
    status: 0,
  });
  return contents(box, `${scratch}/out`);
}

function relink(box, path, target) {
  fs.unlinkSync(box.path(path));
  box.link(path, target);
}

test("only the skills that changed are written again", async (t) => {
  const box = workspace(t, {
    ...skill("other", { "src/main.ts": printing("other") }),
    ...tool(printing("one")),
  });
  const identities = () =>
    ["dist/other/scripts/main.mjs", "dist/other.zip"].map(
      (path) => fs.statSync(box.path(path), { bigint: true }).ctimeNs,
    );
  const statuses = async () => (await build(box)).map(({ status }) => status);
  assert.deepEqual(await statuses(), ["built", "built"]);
  const before = identities();
  assert.deepEqual(await statuses(), ["unchanged", "unchanged"]);
  box.write({ [main]: printing("two") });
  assert.deepEqual(await statuses(), ["unchanged", "built"]);
  assert.deepEqual(identities(), before);
});

describe("the output follows", () => {
  const versions = { "lib/v1/a.ts": exporting("one"), "lib/v2/a.ts": exporting("two") };
  const packages = {
    "node_modules/.pnpm/dep@1/node_modules/dep/package.json": "{}",
    "node_modules/.pnpm/dep@1/node_modules/dep/index.js": exporting("one"),
    "node_modules/.pnpm/dep@2/node_modules/dep/package.json": "{}",
    "node_modules/.pnpm/dep@2/node_modules/dep/index.js": exporting("two"),
  };
  // Each has the files to start from, any links, and then files to write or a function that makes the change.
  const changes = {
    "an edit that keeps the size and the time": {
      files: tool(printing("one")),
      change(box) {
        box.run("cp", ["-p", main, "times"], { status: 0 });
        box.write({ [main]: printing("two") }).run("touch", ["-r", "times", main], { status: 0 });
      },
    },
    "an older file moved into place": {
      files: { ...tool(printing("one")), "older.ts": printing("two") },
      change: (box) => move(box, "older.ts", main),
    },
    "an edit of SKILL.md": { files: skill("tool"), change: { "skills/tool/SKILL.md": skillText("tool") } },
    "a new asset": { files: skill("tool", { "assets/a/a": "" }), change: { "skills/tool/assets/a/b": "" } },
    "a removed asset": {
      files: skill("tool", { "assets/a": "" }),
      change: (box) => remove(box, "skills/tool/assets/a"),
    },
    "a script made executable": {
      files: skill("tool", { "scripts/a.sh": "" }),
      change: (box) => fs.chmodSync(box.path("skills/tool/scripts/a.sh"), 0o755),
    },
    "a new entry point": { files: skill("tool"), change: { [main]: printing("one") } },
    "a removed entry point": { files: tool(printing("one")), change: (box) => remove(box, main) },
    "a new build.exclude": {
      files: skill("tool", { "a.psd": "" }),
      change: { "hone.yaml": 'build: { exclude: ["*.psd"] }' },
    },
    "a linked asset that leads elsewhere": {
      files: { ...skill("tool"), ...versions },
      links: { "skills/tool/assets": "../../lib/v1" },
      change: (box) => relink(box, "skills/tool/assets", "../../lib/v2"),
    },
    "an edit of shared code": {
      files: { ...tool(relaying("@skills/shared")), "shared/src/index.ts": exporting("one") },
      change: { "shared/src/index.ts": exporting("two") },
    },
    "an edit of a module that only passes exports on": {
      files: {
        ...tool(relaying("../../../lib/all.js")),
        ...versions,
        "lib/all.ts": 'export * from "./v1/a.js";',
      },
      change: { "lib/all.ts": 'export * from "./v2/a.js";' },
    },
    "a new entry for the shared package": {
      files: {
        ...tool(relaying("@skills/shared")),
        "shared/src/index.ts": exporting("one"),
        "shared/b.ts": exporting("two"),
      },
      change: { "shared/package.json": '{ "main": "b.ts" }' },
    },
    "a file that shadows an import": {
      files: tool(relaying("./a"), { "src/a.js": exporting("one") }),
      change: { "skills/tool/src/a.ts": exporting("two") },
    },
    "a file that shadows a folder further down": {
      files: tool(relaying("./lib/a"), { "src/lib/a/index.ts": exporting("one") }),
      change: { "skills/tool/src/lib/a.ts": exporting("two") },
    },
    "a linked folder of code that leads elsewhere": {
      files: { ...tool(relaying("../../../lib/current/a.js")), ...versions },
      links: { "lib/current": "v1" },
      change: (box) => relink(box, "lib/current", "v2"),
    },
    "a new tsconfig nearer the skill": {
      files: { ...tool(relaying("a")), ...versions, "tsconfig.json": paths({ a: ["./lib/v1/a.ts"] }) },
      change: { "skills/tsconfig.json": paths({ a: ["../lib/v2/a.ts"] }) },
    },
    "an edit of an extended tsconfig": {
      files: {
        ...tool(relaying("a")),
        ...versions,
        "tsconfig.json": '{ "extends": ["./empty.json", "./base"] }',
        "empty.json": "{}",
        "base.json": paths({ a: ["./lib/v1/a.ts"] }),
      },
      change: { "base.json": paths({ a: ["./lib/v2/a.ts"] }) },
    },
    "a file at an earlier choice of tsconfig paths": {
      files: {
        ...tool(relaying("@/a")),
        ...versions,
        "local/b.ts": "",
        "tsconfig.json": paths({ "@/*": ["./local/*", "./lib/v1/*"] }),
      },
      change: { "local/a.ts": exporting("two") },
    },
    "an edit of a dependency": {
      files: { ...tool(relaying("dep")), "node_modules/dep/index.js": exporting("one") },
      change: { "node_modules/dep/index.js": exporting("two") },
    },
    "a dependency's new main": {
      files: {
        ...tool(relaying("dep")),
        "node_modules/dep/index.js": exporting("one"),
        "node_modules/dep/b.js": exporting("two"),
      },
      change: { "node_modules/dep/package.json": '{ "main": "b.js" }' },
    },
    "a dependency installed nearer": {
      files: { ...tool(relaying("dep")), "node_modules/dep/index.js": exporting("one") },
      change: {
        "skills/node_modules/dep/package.json": "{}",
        "skills/node_modules/dep/index.js": exporting("two"),
      },
    },
    "an optional dependency installed later": {
      files: tool('try { console.log(require("dep")); } catch {}'),
      change: { "node_modules/dep/index.js": "module.exports = 1;" },
    },
    "an upgrade by pnpm": {
      files: { ...tool(relaying("dep")), ...packages },
      links: { "node_modules/dep": ".pnpm/dep@1/node_modules/dep" },
      change: (box) => relink(box, "node_modules/dep", ".pnpm/dep@2/node_modules/dep"),
    },
  };
  for (const [what, { files, links = {}, change }] of Object.entries(changes)) {
    test(what, async (t) => {
      const box = workspace(t, files);
      for (const [path, target] of Object.entries(links)) box.link(path, target);
      await build(box);
      if (typeof change === "function") change(box);
      else box.write(change);
      assert.equal((await build(box))[0].status, "built");
      assert.deepEqual(contents(box, "dist"), cleanOutput(box));
    });
  }

  test("a change of flags, there and back", async (t) => {
    const box = workspace(t, tool("const longName = process.argv;\nconsole.log(longName, longName);"));
    for (const flags of [[], ["--minify"], []]) {
      assert.equal((await build(box, flags))[0].status, "built");
      assert.deepEqual(contents(box, "dist"), cleanOutput(box, flags));
    }
  });
});

describe("damaged output is made again", () => {
  const damages = {
    "a deleted dist": (box) => remove(box, "dist"),
    "a deleted file": (box) => remove(box, "dist/tool/scripts/main.mjs"),
    "an edited file": (box) => box.write({ "dist/tool/SKILL.md": "x" }),
    "an added file": (box) => box.write({ "dist/tool/scripts/stray": "x" }),
    "a cut zip": (box) => fs.truncateSync(box.path("dist/tool.zip"), 10),
  };
  for (const [what, damage] of Object.entries(damages)) {
    test(what, async (t) => {
      const box = workspace(t, tool(printing("one")));
      await build(box);
      const good = contents(box, "dist");
      damage(box);
      await build(box);
      assert.deepEqual(contents(box, "dist"), good);
    });
  }
});

describe("an up-to-date skill is still judged", () => {
  test("by lint, after a build without it", async (t) => {
    const box = workspace(t, skill("tool", { "SKILL.md": skillText("other") }));
    await build(box, ["--no-lint"]);
    assert.equal((await build(box, [], { status: 1 }))[0].status, "failed");
  });

  test("by the bundler's warnings", async (t) => {
    const box = workspace(t, tool("console.log({ a: 1, a: 2 });"));
    const [{ findings }] = await build(box);
    assert.match(findings[0].message, /Duplicate key/);
    assert.deepEqual((await build(box))[0].findings, findings);
  });
});

describe("the cache is never needed", () => {
  const cache = "../home/.cache/hone";
  const rewrite = (box, change) => {
    assert.notDeepEqual(box.list(cache), []);
    for (const [path, text] of Object.entries(contents(box, cache)))
      box.write({ [`${cache}/${path}`]: change(text) });
  };
  const damages = {
    deleted: (box) => remove(box, cache),
    "cut short": (box) => rewrite(box, (text) => text.slice(0, 70)),
    overwritten: (box) => rewrite(box, (text) => "\0".repeat(text.length)),
    unwritable(box) {
      remove(box, cache);
      box.write({ [cache]: "a file" });
    },
  };
  for (const [what, damage] of Object.entries(damages)) {
    test(`it may be ${what}`, async (t) => {
      const box = workspace(t, tool(printing("one")));
      await build(box);
      damage(box);
      assert.equal((await build(box))[0].status, "unchanged");
      damage(box);
      await build(box.write({ [main]: printing("two") }));
      assert.deepEqual(contents(box, "dist"), cleanOutput(box));
    });
  }
});

test("after any series of edits, an incremental build equals a clean one", async (t) => {
  let state = 20240607;
  const pick = (items) => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
  const source =
    'import { value as a } from "./part";\nimport { value as b } from "@skills/shared";\nconsole.log(a, b);';
  const files = { "src/main.ts": source, "src/part/index.ts": exporting("0") };
  const box = workspace(t, {
    ...skill("a", files),
    ...skill("b", files),
    "shared/src/index.ts": exporting("0"),
  });
  const toggle = (path, content) => (box.exists(path) ? remove(box, path) : box.write({ [path]: content }));
  const edits = [
    (name, text) => box.write({ [`skills/${name}/src/part/index.ts`]: text }),
    (name, text) => toggle(`skills/${name}/src/part.ts`, text),
    (name, text) => toggle(`skills/${name}/assets/${pick(["x", "y/z"])}`, text),
    (name) => fs.chmodSync(box.path(`skills/${name}/SKILL.md`), pick([0o644, 0o755])),
    (_, text) => box.write({ "shared/src/index.ts": text }),
    (name, text) => toggle(`dist/${name}/${pick(["SKILL.md", "stray"])}`, text),
    (name, text) => toggle(`dist/${name}.zip`, text),
    (name) => box.hone([pick(["build", "pack"]), name, "--minify"], { status: 0 }),
    (name) => box.hone(["build", name, "--no-pack"], { status: 0 }),
  ];
  for (let step = 0; step < 30; step++) {
    for (let count = pick([1, 2, 3]); count > 0; count--)
      pick(edits)(pick(["a", "b"]), exporting(pick(["1", "2", "3"])));
    await build(box);
    assert.deepEqual(contents(box, "dist"), cleanOutput(box), `after step ${step}`);
  }
});
