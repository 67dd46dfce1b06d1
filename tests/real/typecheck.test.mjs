import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { repository, Sandbox, skillText } from "../harness/sandbox.mjs";
import { initializedWorkspace, linkTypeScript, starterBundle } from "./support.mjs";

const mainWith = (module, use) => `import { createRouter, writeResult } from "${module}";

createRouter({ name: "counter" }).command({
  name: "count",
  description: "counts",
  args: { limit: { type: "number", required: true } },
  handler: ({ limit }) => writeResult(limit.${use}()),
});
`;

function buildChecked(sandbox, status) {
  const { skills } = sandbox.hone(["build", "--typecheck", "--json"], { status }).json;
  return Object.fromEntries(skills.map((skill) => [skill.name, skill]));
}

function assertTypeError(skill, path, line, column) {
  assert.equal(skill.status, "failed");
  const errors = skill.findings.filter((finding) => finding.rule === "typecheck");
  assert.deepEqual(
    errors.map((error) => [error.path, error.line, error.column]),
    [[path, line, column]],
  );
}

function skillKitsWorkspace(context, uses) {
  const sandbox = linkTypeScript(new Sandbox(context));
  const compilerOptions = {
    target: "ES2022",
    module: "ESNext",
    moduleResolution: "Bundler",
    types: ["node"],
    strict: true,
    skipLibCheck: true,
  };
  sandbox.write({
    "pnpm-workspace.yaml": 'packages:\n  - "packages/skills/*"\n',
    "package.json": '{"type":"module"}',
  });
  for (const [name, use] of Object.entries(uses)) {
    sandbox.write({
      [`packages/skills/${name}/SKILL.md`]: skillText(name),
      [`packages/skills/${name}/tsconfig.json`]: JSON.stringify({ compilerOptions, include: ["src/**/*"] }),
      [`packages/skills/${name}/src/main.ts`]: mainWith("skill-kits/runtime", use),
    });
  }
  return sandbox;
}

test("a new workspace passes, and the check leaves no file behind", (context) => {
  const sandbox = linkTypeScript(initializedWorkspace(context));
  const before = fs.readdirSync(sandbox.root);
  assert.equal(buildChecked(sandbox, 0).starter.status, "built");
  assert.deepEqual(fs.readdirSync(sandbox.root), [...before, "dist"].sort());
});

test("a type error fails its own skill at its line, and the others still build", (context) => {
  const sandbox = linkTypeScript(initializedWorkspace(context));
  sandbox.write({
    "skills/counter/SKILL.md": skillText("counter"),
    "skills/counter/src/main.ts": mainWith("hone/runtime", "toUpperCase"),
  });
  assertTypeError(buildChecked(sandbox, 1).counter, "skills/counter/src/main.ts", 7, 45);
  assert.ok(sandbox.exists(starterBundle));
  assert.ok(!sandbox.exists("dist/counter"));
});

test("a type error in shared code fails a skill that was already built", (context) => {
  const sandbox = linkTypeScript(initializedWorkspace(context));
  const source = sandbox.read("shared/src/index.ts");
  sandbox.write({ "shared/src/index.ts": `export const limit: number = "ten";\n${source}` });
  sandbox.hone(["build"], { status: 0 });
  assertTypeError(buildChecked(sandbox, 1).starter, "shared/src/index.ts", 1, 14);
  assert.ok(sandbox.exists(starterBundle));
});

test("a skill-kits workspace is checked against the SDK's types, with no skill-kits package", (context) => {
  const sandbox = skillKitsWorkspace(context, { right: "toFixed", wrong: "toUpperCase" });
  const { right, wrong } = buildChecked(sandbox, 1);
  assert.equal(right.status, "built");
  assertTypeError(wrong, "packages/skills/wrong/src/main.ts", 7, 45);
});

test("the generated hone-env.d.ts infers the types that the SDK's source does", (context) => {
  const sandbox = linkTypeScript(initializedWorkspace(context));
  sandbox.write({
    "shared/src/types.check.ts": fs.readFileSync(join(repository, "tests/sdk/types.check.ts")),
  });
  // skipLibCheck would hide a fault in hone-env.d.ts itself.
  const args = ["--skipLibCheck", "false", "--listFiles"];
  const { stdout } = sandbox.run(sandbox.path("node_modules/.bin/tsc"), args, { status: 0 });
  assert.match(stdout, /hone-env\.d\.ts$.*types\.check\.ts$/ms);
});
