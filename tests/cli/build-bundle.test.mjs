import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import {
  below,
  contents,
  exporting,
  isRunning,
  lingerers,
  lingering,
  printing,
  relaying,
  runBuilt,
  skill,
  workspace,
} from "../harness/authoring.mjs";
import { repository, Sandbox } from "../harness/sandbox.mjs";

const tool = (main, files = {}) => skill("tool", { "src/main.ts": main, ...files });

/** Builds away from the workspace, where nothing that the bundle left out can be found, and runs it there. */
function buildAndRun(box, flags = []) {
  box.hone(["build", "tool", "--out", box.home, ...flags], { status: 0 });
  return runBuilt(box, join(box.home, "tool"));
}

describe("TypeScript", () => {
  const main = `
    import data from "./data.json";
    import attributed from "./data.json" with { type: "json" };
    import { value as a } from "./a.js";
    import { value as b } from "./b";
    import { value as c } from "./c";
    enum Colour { Red, Green }
    namespace Sizes { export const large = 9; }
    class Box { constructor(readonly width: number) {} }
    const { value: late } = await import("./late.js");
    console.log([data.n, attributed.n, a, b, c, Colour[1], Sizes.large, new Box(4).width, late].join());`;
  const files = below("src", {
    "data.json": '{"n":7}',
    "a.ts": exporting("a"),
    "b.ts": exporting("b"),
    "c/index.ts": exporting("c"),
    "late.ts": exporting("late"),
  });

  for (const flags of [[], ["--minify"]]) {
    test(`enums, namespaces, JSON, top-level await and every form of import work ${flags}`.trim(), (t) => {
      const box = workspace(t, tool(main, files));
      assert.equal(buildAndRun(box, flags), "7,7,a,b,c,Green,9,4,late");
      assert.deepEqual(box.list("../home/tool"), ["SKILL.md", "scripts/main.mjs"]);
      assert.doesNotMatch(box.read("../home/tool/scripts/main.mjs"), /sourceMappingURL/);
    });
  }

  test("tsconfig paths are followed through extends, comments and all", (t) => {
    const box = workspace(t, {
      "config/base.json": '{ // Aliases\n "compilerOptions": { "paths": { "@lib/*": ["../lib/*"], }, }, }',
      "lib/a.ts": exporting("aliased"),
      ...tool(relaying("@lib/a"), { "tsconfig.json": '{ "extends": "../../config/base" }' }),
    });
    assert.equal(buildAndRun(box), "aliased");
  });

  test("both names of the SDK are one module, whatever is installed under them", (t) => {
    const box = workspace(t, {
      "node_modules/hone/runtime.js": 'throw new Error("unrelated");',
      "node_modules/skill-kits/runtime.js": 'throw new Error("installed");',
      ...tool(
        'import { AuthError as A } from "hone/runtime";\nimport { AuthError as B } from "skill-kits/runtime";\nconsole.log(A === B);',
      ),
    });
    assert.equal(buildAndRun(box), "true");
  });

  test("a script may make its own require and __dirname", (t) => {
    const box = workspace(
      t,
      tool(
        `
      import { createRequire } from "node:module";
      import { fileURLToPath } from "node:url";
      const require = createRequire(import.meta.url);
      const __dirname = fileURLToPath(new URL(".", import.meta.url));
      console.log(require("node:fs").readFileSync(__dirname + "../assets/a.txt", "utf8"));`,
        { "assets/a.txt": "asset" },
      ),
    );
    assert.equal(buildAndRun(box), "asset");
  });

  test("bundling needs no Node", (t) => {
    const box = workspace(t, tool(printing("hi")));
    box.hone(["build"], { env: { PATH: "/nowhere" }, status: 0 });
    assert.equal(runBuilt(box, "dist/tool"), "hi");
  });

  const hints = [
    ["left-pad", /pnpm install/],
    ["hone", /the SDK is `hone\/runtime`/],
    ["honeycomb", /pnpm install/],
    ["./Missing.js", /letter case/],
  ];
  for (const [specifier, hint] of hints) {
    test(`an import of ${specifier} that cannot be found comes with the next step`, (t) => {
      const { json } = workspace(t, tool(relaying(specifier))).hone(["build", "--json"], { status: 1 });
      const [finding] = json.skills[0].findings;
      assert.deepEqual([finding.path, finding.line], ["skills/tool/src/main.ts", 1]);
      assert.match(finding.hint, hint);
    });
  }
});

describe("dependencies", () => {
  for (const flags of [[], ["--minify"]]) {
    test(`CommonJS that requires Node's modules and reads __dirname starts ${flags}`.trim(), (t) => {
      const box = workspace(t, {
        ...tool(relaying("old")),
        "node_modules/old/package.json": '{ "name": "old", "main": "lib/main.js" }',
        "node_modules/old/lib/main.js": `
          try { require("an-optional-extra"); } catch {}
          exports.value = [typeof require("process").pid, require("path").basename(__dirname), require("../package.json").name].join();`,
      });
      assert.equal(buildAndRun(box, flags), "number,scripts,old");
    });
  }

  for (const [where, store] of [
    ["in", "node_modules/.pnpm"],
    ["outside", "../store"],
  ]) {
    test(`pnpm's links work with its store ${where} the workspace, and no store path ships`, (t) => {
      const outer = `${store}/@x+outer@1.0.0/node_modules`;
      const inner = `${store}/inner@2.0.0/node_modules/inner`;
      const box = workspace(t, {
        ...tool(relaying("@x/outer/part")),
        [`${outer}/@x/outer/package.json`]:
          '{ "exports": { "./part": { "browser": "./no.js", "import": "./part.mjs" } } }',
        [`${outer}/@x/outer/part.mjs`]: 'import inner from "inner";\nexport const value = "outer " + inner;',
        [`${inner}/package.json`]: "{}",
        [`${inner}/index.js`]: 'module.exports = "inner";',
      });
      box
        .link("skills/tool/node_modules/@x/outer", box.path(outer, "@x/outer"))
        .link(`${outer}/inner`, box.path(inner));
      assert.equal(buildAndRun(box), "outer inner");
      assert.doesNotMatch(box.read("../home/tool/scripts/main.mjs"), /\.pnpm|store|@[12]\.0\.0|hone-test-/);
    });
  }

  test("an import from a URL is refused, since the script could not start", (t) => {
    const box = workspace(t, tool(relaying("https://example.invalid/a.js")));
    assert.match(box.hone(["build", "--no-lint"], { status: 1 }).stderr, /main.ts:1:\d+: error/);
  });

  test("shared code is imported by its package's name, with nothing installed", (t) => {
    const box = workspace(t, {
      "shared/package.json": '{ "name": "@team/common", "exports": { ".": "./lib/all.ts" } }',
      "shared/lib/all.ts": `${exporting("common")}export const unused = "never imported";`,
      ...tool(relaying("@team/common")),
    });
    assert.equal(buildAndRun(box), "common");
    assert.doesNotMatch(box.read("../home/tool/scripts/main.mjs"), /never imported/);
  });
});

describe("a bundle takes files only from its skill, its workspace and their dependencies", () => {
  const outside = {
    "../home/private.ts": exporting("private words"),
    "../home/broken.json": "private words",
  };
  const strays = {
    "a relative path": (box) => box.write(tool(relaying("../../../../home/private.js"))),
    "an absolute path": (box) => box.write(tool(relaying(box.path("../home/private.ts")))),
    "a linked file": (box) =>
      box.write(tool(relaying("./a.js"))).link("skills/tool/src/a.ts", box.path("../home/private.ts")),
    "a tsconfig path": (box) =>
      box.write({
        ...tool(relaying("alias")),
        "tsconfig.json": '{ "compilerOptions": { "paths": { "alias": ["../home/private.ts"] } } }',
      }),
    "a dependency": (box) =>
      box.write({
        ...tool(relaying("dep")),
        "node_modules/dep/index.js": 'export * from "../../../home/private.ts";',
      }),
    "a file that does not parse": (box) => box.write(tool(relaying("../../../../home/broken.json"))),
  };
  for (const [route, arrange] of Object.entries(strays)) {
    test(`an outside file is refused, and not printed: ${route}`, (t) => {
      const box = arrange(workspace(t, outside));
      const { output } = box.hone(["build", "--no-lint"], { status: 1 });
      assert.match(output, /outside the skill and its workspace|cannot be bundled/);
      assert.doesNotMatch(output, /private words/);
      assert.ok(!box.exists("dist"));
    });
  }

  test("a skill with no workspace stops at its own folder", (t) => {
    const box = new Sandbox(t).write({ ...tool(relaying("../../a.js")), "skills/a.ts": exporting("a") });
    assert.match(box.hone(["build", "skills/tool"], { status: 1 }).stderr, /main.ts:1:\d+: .*lies outside/);
  });

  for (const path of [".env", ".aws/credentials", ".git/config"]) {
    test(`the workspace's ${path} is refused too`, (t) => {
      const main = `import text from "../../../${path}" with { type: "text" };\nconsole.log(text);`;
      const box = workspace(t, { ...tool(main), [path]: "private words" });
      assert.match(box.hone(["build"], { status: 1 }).stderr, /credentials/);
      assert.ok(!box.exists("dist"));
    });
  }
});

describe("--typecheck", () => {
  function typedWorkspace(t) {
    const box = new Sandbox(t);
    box.hone(["init"], { status: 0 });
    for (const path of ["node_modules/.bin/tsc", "node_modules/@types/node"]) {
      box.link(path, fs.realpathSync(join(repository, path)));
    }
    return box;
  }

  test("a type error fails its own skill at its line, even after a build without the check", (t) => {
    const box = typedWorkspace(t).write(
      tool('import { requireEnv } from "hone/runtime";\nconst n: number = requireEnv("N");\n'),
    );
    box.hone(["build"], { status: 0 });
    const before = contents(box, ".");
    const [starter, failed] = box.hone(["build", "--typecheck", "--json"], { status: 1 }).json.skills;
    assert.deepEqual([starter.status, starter.findings], ["unchanged", []]);
    assert.deepEqual(
      failed.findings.map(({ path, line, column }) => [path, line, column]),
      [["skills/tool/src/main.ts", 2, 7]],
    );
    assert.match(failed.findings[0].message, /TS2322/);
    assert.deepEqual(contents(box, "."), before);
  });

  test("a type error in shared code fails the skills that use it", (t) => {
    const box = typedWorkspace(t).write({
      ...tool(relaying("@skills/shared/bad")),
      "shared/src/bad.ts": "export const value: string = 1;",
    });
    assert.match(
      box.hone(["build", "tool", "--typecheck"], { status: 1 }).stderr,
      /shared\/src\/bad.ts:1:14: /,
    );
  });

  test("the compiler's explanation of a type error is kept", (t) => {
    const box = typedWorkspace(t).write(
      tool("const a = { size: 1 };\nexport const b: { size: string } = a;"),
    );
    assert.match(box.hone(["build", "tool", "--typecheck"], { status: 1 }).stderr, /'size' are incompatible/);
  });

  test("Ctrl-C exits with 130, ends the compiler and leaves no file behind", async (t) => {
    const box = workspace(t, { ...tool(printing("hi")), "tsconfig.json": "{}" });
    box.write({ "slow.mjs": `#!/usr/bin/env node${lingering(box.path("../ids"))}` });
    fs.chmodSync(box.path("slow.mjs"), 0o755);
    const before = contents(box.link("node_modules/.bin/tsc", "../../slow.mjs"), ".");
    const build = box.start(["build", "--typecheck"]);
    const [id] = await lingerers(box, "../ids");
    assert.equal(await build.stop(), 130);
    assert.ok(!isRunning(id));
    assert.deepEqual(contents(box, "."), before);
  });

  test("without a compiler it says how to get one", (t) => {
    const box = workspace(t, { ...tool(printing("hi")), "tsconfig.json": "{}" });
    assert.match(box.hone(["build", "--typecheck"], { status: 2 }).stderr, /not installed.*pnpm install/s);
    assert.ok(!box.exists("dist"));
  });
});
