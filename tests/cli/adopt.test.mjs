import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import {
  assertZipMatches,
  contents,
  isExecutable,
  runBuilt,
  skillKitsWorkspace,
  workspace,
} from "../harness/authoring.mjs";

const echo = "packages/skills/echo";

describe("a skill-kits workspace, unchanged", () => {
  test("lints, tests and builds into each skill's own dist", (t) => {
    const box = skillKitsWorkspace(t);
    const sources = contents(box, ".");
    box.hone(["lint", "--strict"], { status: 0 });
    assert.match(box.hone(["test"], { status: 0 }).stdout, /✔ say shouts/);
    box.hone(["build"], { status: 0 });

    const built = `${echo}/dist/echo`;
    assert.deepEqual(box.list(built), [
      "SKILL.md",
      "assets/logo.svg",
      "references/guide.md",
      "scripts/main.mjs",
    ]);
    assertZipMatches(box, built);
    assert.ok(isExecutable(box, `${built}/scripts/main.mjs`));
    assert.equal(runBuilt(box, built, ["say", "--message", "hi"]), '{"ok":true,"said":"HI"}');
    const others = Object.entries(contents(box, ".")).filter(([path]) => !path.startsWith(`${echo}/dist/`));
    assert.deepEqual(Object.fromEntries(others), sources);
    assert.match(box.hone(["build"], { status: 0 }).stdout, /^✔ echo is up to date.*\n$/);
  });

  test("takes the flags that its scripts pass", async (t) => {
    const box = skillKitsWorkspace(t).link(`${echo}/node_modules/@skills/shared`, "../../../../shared");
    const inSkill = (...args) => box.hone([...args, "--cwd", "../../.."], { cwd: echo, status: 0 });
    inSkill("build", "echo", "--minify", "--no-lint", "--no-pack");
    assert.ok(!box.exists(`${echo}/dist/echo.zip`));
    inSkill("pack", "echo");
    assert.ok(box.exists(`${echo}/dist/echo.zip`));
    inSkill("lint", "echo", "--strict");

    const args = [
      "dev",
      "echo",
      "--out",
      "out",
      "--no-sourcemap",
      "--run",
      "say --message hi",
      "--cwd",
      "../../..",
    ];
    await box.start(args, { cwd: echo }).waitFor(/"said":"HI"/);
    assert.ok(box.exists("out/echo/SKILL.md"));
  });

  test("gets new skills in its own layout", (t) => {
    const box = skillKitsWorkspace(t);
    box.hone(["new", "charts"], { status: 0 });
    assert.equal(JSON.parse(box.read("packages/skills/charts/package.json")).name, "@skills/charts");
    assert.match(box.read("packages/skills/charts/src/main.ts"), /from "skill-kits\/runtime"/);
    box.hone(["build", "."], { cwd: "packages/skills/charts", status: 0 });
    assert.ok(box.exists("packages/skills/charts/dist/charts.zip"));
  });

  test("has its settings obeyed, comments and all", (t) => {
    const box = skillKitsWorkspace(t).write({
      ".skillkitrc.json": '{\n  // Keep them short.\n  "lint": { "bodyLinesFail": 1 }\n}\n',
      [`${echo}/SKILL.md`]: "---\nname: echo\ndescription: Repeats things.\n---\none\ntwo\nthree\n",
    });
    assert.match(box.hone(["build"], { status: 1 }).stderr, /error\[body-line-limit\]/);
  });

  test("has broken settings reported, not ignored", (t) => {
    const box = skillKitsWorkspace(t).write({ ".skillkitrc.json": '{\n  "lint": {\n' });
    assert.match(box.hone(["build"], { status: 2 }).stderr, /\.skillkitrc\.json:\d+/);
  });

  test("gets English, whatever locale is set", (t) => {
    const box = skillKitsWorkspace(t).write({ ".skillkitrc.json": '{ "locale": "zh-CN" }' });
    const env = { SKILL_KITS_LOCALE: "zh", LANG: "zh_CN.UTF-8" };
    assert.match(box.hone(["build"], { env, status: 0 }).stdout, /^✔ echo built/);
  });
});

describe("init --adopt", () => {
  test("points every package's scripts at hone, and changes nothing else", (t) => {
    const box = skillKitsWorkspace(t);
    const before = contents(box, ".");
    const { files } = box.hone(["init", "--adopt", "--json"], { cwd: echo, status: 0 }).json;
    assert.deepEqual(files, ["package.json", `${echo}/package.json`]);
    for (const file of files) before[file] = before[file].replaceAll('"skill-kits ', '"hone ');
    assert.deepEqual(contents(box, "."), before);

    const { scripts } = JSON.parse(box.read(`${echo}/package.json`));
    box.run("sh", ["-c", scripts.build], { cwd: echo, status: 0 });
    assert.ok(box.exists(`${echo}/dist/echo.zip`));
    assert.deepEqual(box.hone(["init", "--adopt", "--json"], { status: 0 }).json.files, []);
  });

  test("rewrites calls, and only calls", (t) => {
    const cases = [
      ["skill-kits", "hone"],
      ["tsc && skill-kits lint --strict&&skill-kits build", "tsc && hone lint --strict&&hone build"],
      ["npx -y skill-kits@1.1.1 build", "hone build"],
      ["pnpm exec skill-kits test", "hone test"],
      ["npm exec skill-kits build", "hone build"],
      ['NO_COLOR=1 skill-kits dev a --run "b"', 'NO_COLOR=1 hone dev a --run "b"'],
      ["skill-kits --version", "hone --version"],
      ["node tools/skill-kits build", "node tools/skill-kits build"],
      ["my-skill-kits build", "my-skill-kits build"],
      ["pnpm update skill-kits", "pnpm update skill-kits"],
      ["pnpm add -D skill-kits@latest", "pnpm add -D skill-kits@latest"],
    ];
    const manifest = (side) => ({
      scripts: Object.fromEntries(cases.map((pair, index) => [`s${index}`, pair[side]])),
      description: "skill-kits",
      keywords: ["skill-kits"],
    });
    const box = skillKitsWorkspace(t).write({ "package.json": JSON.stringify(manifest(0)) });
    box.hone(["init", "--adopt"], { status: 0 });
    assert.deepEqual(JSON.parse(box.read("package.json")), manifest(1));
  });

  test("keeps a byte order mark, line ends, tabs and permissions", (t) => {
    const manifest = (tool) => `\uFEFF{\r\n\t"scripts": {\r\n\t\t"build": "${tool} build"\r\n\t}\r\n}`;
    const box = skillKitsWorkspace(t).write({ "package.json": manifest("skill-kits") });
    fs.chmodSync(box.path("package.json"), 0o640);
    box.hone(["init", "--adopt"], { status: 0 });
    assert.equal(box.read("package.json"), manifest("hone"));
    assert.equal(fs.statSync(box.path("package.json")).mode & 0o777, 0o640);
  });

  test("changes nothing if one manifest is broken", (t) => {
    const box = skillKitsWorkspace(t).write({ [`${echo}/package.json`]: '{\n  "scripts": oops\n}' });
    const before = contents(box, ".");
    assert.match(box.hone(["init", "--adopt"], { status: 2 }).stderr, /echo\/package.json:2:/);
    assert.deepEqual(contents(box, "."), before);
  });

  test("is refused elsewhere, and suggested where it applies", (t) => {
    assert.match(
      workspace(t).hone(["init", "--adopt"], { status: 2 }).stderr,
      /not in a skill-kits workspace/,
    );
    assert.match(skillKitsWorkspace(t).hone(["init"], { status: 2 }).stderr, /hone init --adopt/);
  });
});
