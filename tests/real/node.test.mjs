// Built skills with a real npm dependency, and on the oldest Node that hone supports.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { skillText } from "../harness/sandbox.mjs";
import { peerModule, peerProgram } from "../peers/programs.mjs";
import { initializedWorkspace, starterBundle } from "./support.mjs";

const oldNode = peerProgram("node");

function workspaceOnOldNode(context) {
  const sandbox = initializedWorkspace(context).link("../bin/node", oldNode);
  sandbox.env.PATH = `${sandbox.path("../bin")}:${sandbox.env.PATH}`;
  assert.match(sandbox.run("node", ["--version"]).stdout, /^v18\./);
  return sandbox;
}

for (const flags of [[], ["--minify"]]) {
  test(`the CommonJS package yaml runs from a bundle made by \`${["build", ...flags].join(" ")}\``, (context) => {
    const sandbox = initializedWorkspace(context).write({
      "skills/convert/SKILL.md": skillText("convert"),
      "skills/convert/src/main.ts": `import { writeResult } from "hone/runtime";
        import { parse } from "yaml";
        writeResult(parse(process.argv[2]));`,
    });
    fs.cpSync(peerModule("yaml"), sandbox.path("node_modules/yaml"), { recursive: true });
    sandbox.hone(["build", "convert", "--out", sandbox.home, ...flags], { status: 0 });
    fs.rmSync(sandbox.path("node_modules"), { recursive: true });
    for (const node of [process.execPath, oldNode]) {
      const args = [join(sandbox.home, "convert/scripts/main.mjs"), "sizes: [1, 2]"];
      assert.deepEqual(sandbox.run(node, args, { status: 0 }).json, { sizes: [1, 2] });
    }
  });
}

test("a built skill answers on Node 18 as it does on a current Node", (context) => {
  const sandbox = initializedWorkspace(context);
  sandbox.hone(["build"], { status: 0 });
  for (const [args, status] of [
    [["hello", "--name", "World"], 0],
    [["--help"], 0],
    [["hello", "--nmae", "x"], 1],
    [["helo"], 1],
  ]) {
    const [old, current] = [oldNode, process.execPath].map((node) =>
      sandbox.run(node, [starterBundle, ...args], { status }),
    );
    assert.notEqual(old.output, "");
    assert.deepEqual([old.stdout, old.stderr], [current.stdout, current.stderr]);
  }
});

test("syntax newer than Node 18 is lowered", (context) => {
  const sandbox = workspaceOnOldNode(context).write({
    "skills/starter/src/main.ts": `const twice = (method: () => number) => () => 2 * method();
      class Counter { @twice count() { return 21; } }
      console.log(await Promise.resolve(new Counter().count()));`,
  });
  sandbox.hone(["build"], { status: 0 });
  assert.equal(sandbox.run("node", [starterBundle], { status: 0 }).json, 42);
});

test("`hone test` passes on Node 18", (context) => {
  const sandbox = workspaceOnOldNode(context).write({
    "skills/starter/src/version.test.ts": `import { describe, it } from "node:test";
      describe("the runtime", () => { it(\`is \${process.version}\`, () => {}); });`,
  });
  const { stdout } = sandbox.hone(["test"], { status: 0 });
  assert.match(stdout, /✔ hello greets by name/);
  assert.match(stdout, /✔ .*is v18\./);
  assert.match(stdout, /5 passed, 0 failed/);
});

test("`hone test` on Node 18 reports a failure at its TypeScript line", (context) => {
  const sandbox = workspaceOnOldNode(context).write({
    "skills/starter/src/sum.test.ts": `import assert from "node:assert/strict";
      import { test } from "node:test";
      type Erased = number;
      test("adds", () => {
        assert.equal((1 + 1) as Erased, 3);
      });`,
  });
  const { output } = sandbox.hone(["test"], { status: 1 });
  assert.match(output, /skills\/starter\/src\/sum\.test\.ts:5:/);
  assert.match(output, /4 passed, 1 failed/);
});
