import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  below,
  contents,
  exporting,
  hasEnded,
  lingerers,
  lingering,
  namesIn,
  skill,
  workspace,
} from "../harness/authoring.mjs";
import { Sandbox } from "../harness/sandbox.mjs";

/** A test file whose `body` starts on line 3. */
const suite = (body) =>
  `import assert from "node:assert/strict";\nimport { after, before, describe, test } from "node:test";\n${body}\n`;
const passing = (name) => suite(`test("${name}", () => assert.ok(true));`);
const tested = (body, files = {}) => skill("tool", { "src/a.test.ts": suite(body), ...files });
const report = (box, status, args = [], options = {}) =>
  box.hone(["test", "--json", ...args], { status, ...options }).json;

describe("what runs", () => {
  const files = {
    ...skill("one", {
      "src/deep/er/a.test.ts": passing("one"),
      "src/node_modules/dep/b.test.ts": "throw 1;",
      "assets/c.test.ts": "throw 1;",
    }),
    ...skill("two", { "src/a.test.ts": passing("two") }),
    "shared/src/a.test.ts": passing("shared"),
  };
  const names = (json) => json.files.flatMap(({ tests }) => tests.map(({ name }) => name)).sort();

  test("the tests of every skill and of the shared code, leaving nothing behind", (t) => {
    const box = workspace(t, { ...files, "../tmp/.keep": "" });
    const before = contents(box, ".");
    assert.deepEqual(names(report(box, 0, [], { env: { TMPDIR: box.path("../tmp") } })), [
      "one",
      "shared",
      "two",
    ]);
    assert.deepEqual(contents(box, "."), before);
    assert.deepEqual(namesIn(box, "../tmp"), [".keep"]);
  });

  for (const [operand, name] of [
    ["two", "two"],
    ["shared", "shared"],
    ["skills/one/src/deep", "one"],
    ["skills/one/src/deep/er/a.test.ts", "one"],
  ]) {
    test(`only those of ${operand}`, (t) => {
      assert.deepEqual(names(report(workspace(t, files), 0, [operand])), [name]);
    });
  }

  test("the shared code's, in a workspace with no skills yet", (t) => {
    assert.deepEqual(names(report(workspace(t, { "shared/src/a.test.ts": passing("shared") }), 0)), [
      "shared",
    ]);
  });

  test("a named file that is not a test is an error, not a pass of the others", (t) => {
    const box = workspace(t, { ...files, "skills/two/src/b.test.js": "throw 1;" });
    assert.match(report(box, 2, ["skills/two/src/b.test.js"]).error, /b\.test\.js/);
  });

  test("no tests is a warning", (t) => {
    assert.match(workspace(t, skill("tool")).hone(["test"], { status: 0 }).stderr, /no test files/);
  });

  test("no Node is an error that says so", (t) => {
    const json = report(workspace(t, files), 2, [], { env: { PATH: "/nowhere" } });
    assert.match(json.error, /`node` is not on PATH/);
  });
});

describe("results", () => {
  test("passes, failures and skips are counted, and output cannot spoil the JSON", (t) => {
    const box = workspace(
      t,
      tested(`describe("group", () => {
        test("passes", () => console.log("{ noise"));
        test("fails", () => assert.equal(1, 2));
        test.skip("is skipped", () => {});
        test.todo("is to do", () => assert.fail());
      });`),
    );
    const { ok, passed, failed, skipped, files } = report(box, 1);
    assert.deepEqual({ ok, passed, failed, skipped }, { ok: false, passed: 1, failed: 1, skipped: 2 });
    assert.match(files[0].tests[1].name, /group.*fails/);
    assert.match(files[0].output, /\{ noise/);
  });

  test("a failure names TypeScript lines, in the test and in what it calls", (t) => {
    const root = "mes compétences 技能 #1";
    const files = tested(
      'import { explode } from "./b.js";\ninterface Unused {}\n\ntest("explodes", () => explode());',
      {
        "src/b.ts":
          '\uFEFFenum E { A }\r\n\r\nexport function explode() {\r\n  throw new Error("boom " + E.A);\r\n}\r\n',
      },
    );
    const { stdout } = new Sandbox(t)
      .write(below(root, { "hone.yaml": "", ...files }))
      .hone(["test"], { cwd: root, status: 1 });
    assert.match(
      stdout,
      /✖ explodes.*boom 0.*[( ]skills\/tool\/src\/b.ts:4:9.*[( ]skills\/tool\/src\/a.test.ts:6:/s,
    );
    assert.doesNotMatch(stdout, /node:internal|\.mjs/);
    assert.match(stdout, /0 passed, 1 failed\n$/);
  });

  test("a bare assertion that fails quotes its own source", (t) => {
    const box = workspace(
      t,
      tested('const size: number = 1;\ntest("is large", () => {\n  assert.ok(size > 100);\n});'),
    );
    const { failure } = report(box, 1).files[0].tests[0];
    assert.match(failure, /size > 100.*a.test.ts:5:/s);
  });

  test("a file that does not compile fails at its line, and the others still run", (t) => {
    const json = report(workspace(t, tested("let x = ;", { "src/b.test.ts": passing("fine") })), 1);
    assert.deepEqual([json.passed, json.failed, json.files[0].findings[0].line], [1, 1, 3]);
  });

  const endings = [
    [
      "a runner killed by a signal",
      'test("a", () => process.kill(process.pid, "SIGKILL"));',
      /killed by signal 9/,
    ],
    [
      "an exit with 0 before the tests finish",
      'test("a", () => process.exit(0));\ntest("b", () => assert.fail());',
      /before its tests finished/,
    ],
    ["an error while loading", 'throw new Error("at load");', /at load.*a.test.ts:3:/s],
    [
      "a failing hook",
      'describe("g", () => {\n  after(() => { throw new Error("in hook"); });\n  test("a", () => {});\n});',
      /in hook/,
    ],
    [
      "a rejection after its test ended",
      'test("a", () => { setTimeout(() => Promise.reject(new Error("late")), 1); });',
      /late/,
    ],
    ["a promise that never settles", 'test("a", () => new Promise(() => {}));', /pending/],
  ];
  for (const [what, body, message] of endings) {
    test(`${what} is a failure`, (t) => {
      assert.match(workspace(t, tested(body)).hone(["test"], { status: 1 }).stdout, message);
    });
  }
});

describe("what a test can rely on", () => {
  test("import.meta and __dirname are each module's own, so fixtures are found", (t) => {
    const root = "é 技能 100%";
    const files = tested(
      `import { readFileSync } from "node:fs";
      import { read } from "./lib/read.js";
      test("fixtures", () => {
        assert.equal(readFileSync(new URL("./data.txt", import.meta.url), "utf8"), "top");
        assert.equal(readFileSync(import.meta.dirname + "/data.txt", "utf8"), "top");
        assert.equal(readFileSync(__dirname + "/data.txt", "utf8"), "top");
        assert.equal(read(), "lib");
      });`,
      {
        "src/data.txt": "top",
        "src/lib/data.txt": "lib",
        "src/lib/read.ts":
          'import fs from "node:fs";\nexport const read = () => fs.readFileSync(new URL("data.txt", import.meta.url), "utf8");',
      },
    );
    const box = new Sandbox(t).write(below(root, { "hone.yaml": "", ...files }));
    assert.equal(report(box, 0, [], { cwd: root }).passed, 1);
  });

  test("snapshots lie beside the test file", (t) => {
    const snapshot = { "src/a.test.ts.snapshot": "exports[`kept 1`] = `\n7\n`;\n" };
    const box = workspace(t, tested('test("kept", (t) => t.assert.snapshot(7));', snapshot));
    assert.equal(report(box, 0).passed, 1);
  });

  test("it runs in the workspace's root, apart from other files, with CommonJS at hand", (t) => {
    const body = `import { sep } from "old";
      import { existsSync } from "node:fs";
      test("alone", () => {
        assert.ok(existsSync("hone.yaml") && sep === "/" && !process.env.SEEN);
        process.env.SEEN = "1";
      });`;
    const box = workspace(t, {
      ...tested(body, { "src/b.test.ts": suite(body) }),
      "node_modules/old/index.js": 'exports.sep = require("path").sep;',
    });
    assert.equal(report(box, 0, [], { cwd: "skills/tool/src" }).passed, 2);
  });
});

describe("the built bundle", () => {
  const router =
    'import { createRouter } from "hone/runtime";\nawait createRouter({ name: "tool" }).run(process.argv.slice(2));\n';

  test("fails the run if it crashes at the start, though every test passes", (t) => {
    const box = workspace(
      t,
      skill("tool", { "src/a.test.ts": passing("fine"), "src/main.ts": `JSON.parse("{");\n${router}` }),
    );
    assert.match(box.hone(["test"], { status: 1 }).stdout, /✖ the built bundle starts.*SyntaxError/s);
  });

  test("finds its assets as it will once it is built", (t) => {
    const main = `import fs from "node:fs";\nfs.readFileSync(new URL("../assets/a.txt", import.meta.url));\n${router}`;
    assert.equal(
      report(workspace(t, skill("tool", { "src/main.ts": main, "assets/a.txt": "" })), 0).passed,
      1,
    );
  });

  test("is not started if it might do real work", (t) => {
    const box = workspace(
      t,
      skill("tool", { "src/main.ts": 'import fs from "node:fs";\nfs.writeFileSync("ran", "");' }),
    );
    report(box, 0);
    assert.ok(!box.exists("ran"));
  });
});

describe("stopping and watching", () => {
  test("Ctrl-C exits with 130, and ends the tests and what they started", async (t) => {
    const box = workspace(t, { "../tmp/.keep": "" });
    const ids = box.path("../ids");
    box.write({
      "child.mjs": lingering(ids),
      ...tested(
        `import { spawn } from "node:child_process";\nspawn("node", ["child.mjs"]);${lingering(ids)}`,
      ),
    });
    const run = box.start(["test"], { env: { TMPDIR: box.path("../tmp") } });
    const started = await lingerers(box, ids, 2);
    assert.equal(await run.stop(), 130);
    await Promise.all(started.map(hasEnded));
    assert.deepEqual(namesIn(box, "../tmp"), [".keep"]);
  });

  test("--watch runs again after edits of shared code, compile errors and new files", async (t) => {
    const box = workspace(t, {
      ...tested(
        'import { value } from "@skills/shared";\ntest("sees " + value, () => assert.equal(value, "right"));',
      ),
      "shared/src/index.ts": exporting("wrong"),
    });
    const watch = box.start(["test", "tool", "--watch"]);
    await watch.waitFor(/✖ sees wrong/);
    box.write({ "shared/src/index.ts": "let x = ;" });
    await watch.waitFor(/index.ts:1:9/);
    box.write({ "shared/src/index.ts": exporting("right") });
    await watch.waitFor(/✔ sees right/);
    box.write({ "skills/tool/src/new/b.test.ts": passing("added") });
    await watch.waitFor(/2 passed, 0 failed/);
    assert.equal(await watch.stop(), 130);
  });

  test("--watch picks up a new skill", async (t) => {
    const box = workspace(t, skill("one", { "src/a.test.ts": passing("one") }));
    const watch = box.start(["test", "--watch"]);
    await watch.waitFor(/watching/);
    box.write(skill("two", { "src/a.test.ts": passing("two") }));
    await watch.waitFor(/✔ two/);
  });

  test("--watch gives up a run that hangs once the test is mended", async (t) => {
    const box = workspace(t);
    box.write(tested(lingering(box.path("../ids"))));
    const watch = box.start(["test", "--watch"]);
    const [id] = await lingerers(box, "../ids");
    box.write({ "skills/tool/src/a.test.ts": passing("mended") });
    await watch.waitFor(/✔ mended/);
    await hasEnded(id);
  });
});
