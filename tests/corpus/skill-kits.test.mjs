// A workspace made by skill-kits itself, given to both tools.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Sandbox } from "../harness/sandbox.mjs";
import { peerModule, skillKitsFolder } from "../peers/programs.mjs";
import { readZip } from "../peers/zipfile.mjs";

const skillKitsScript = join(skillKitsFolder(), "dist/bin.js");
const skill = "packages/skills/echo";
const output = `${skill}/dist/echo`;
const calls = [["hello", "--message", "hi"], ["hello", '--message=你好 "you"'], ["hello"]];

function skillKits(sandbox, args, status = 0) {
  return sandbox.run(process.execPath, [skillKitsScript, ...args], { status });
}

function templateWorkspace(context, locale) {
  const sandbox = new Sandbox(context);
  const init = [process.execPath, skillKitsScript, "init", "--locale", locale];
  sandbox.run("sh", ["-c", 'echo y | "$@"', "sh", ...init], { status: 0 });
  skillKits(sandbox, ["new", "echo"]);
  return sandbox;
}

/** What `pnpm install` would add, were skill-kits in a registry. */
function withPackages(sandbox) {
  return sandbox
    .link("node_modules/skill-kits", skillKitsFolder())
    .link("node_modules/tsx", peerModule("tsx"));
}

/** What an agent gets: the files, the zip and the script's answers. */
function resultOf(sandbox) {
  const files = sandbox.list(output).filter((file) => !file.startsWith(".hone"));
  const copied = files.filter((file) => file !== "scripts/main.mjs");
  const answers = calls.map((args) => sandbox.run(sandbox.path(output, "scripts/main.mjs"), args));
  return {
    files,
    contents: copied.map((file) => sandbox.read(`${output}/${file}`)),
    zipped: Object.keys(readZip(sandbox, `${output}.zip`)).sort(),
    answers: answers.map(({ status, stdout, stderr }) => ({ status, stdout, stderr })),
  };
}

function resultOfSkillKits(context, locale) {
  const sandbox = withPackages(templateWorkspace(context, locale));
  skillKits(sandbox, ["lint"]);
  assert.match(skillKits(sandbox, ["test"]).stdout, /ok 1 - runHello writes the echo result|✔ runHello/);
  skillKits(sandbox, ["build"]);
  const result = resultOf(sandbox);
  assert.equal(result.answers[0].stdout, '{"ok":true,"echo":"hi"}\n');
  return result;
}

function lintTestAndBuild(run) {
  run("lint");
  assert.match(run("test").stdout, /✔ runHello writes the echo result/);
  run("build");
}

for (const locale of ["en", "zh-CN"]) {
  test(`the ${locale} template gives the same results under hone, with nothing installed`, (context) => {
    const sandbox = templateWorkspace(context, locale);
    lintTestAndBuild((command) => sandbox.hone([command], { status: 0 }));
    assert.deepEqual(resultOf(sandbox), resultOfSkillKits(context, locale));
  });
}

test("hone takes over a workspace that skill-kits has installed and built", (context) => {
  const sandbox = withPackages(templateWorkspace(context, "en"));
  skillKits(sandbox, ["build"]);
  const [expected, bundle] = [resultOf(sandbox), sandbox.read(`${output}/scripts/main.mjs`)];
  lintTestAndBuild((command) => sandbox.hone([command], { status: 0 }));
  assert.notEqual(sandbox.read(`${output}/scripts/main.mjs`), bundle);
  assert.deepEqual(resultOf(sandbox), expected);
});

test("after `init --adopt`, the package scripts give the same results", (context) => {
  const sandbox = templateWorkspace(context, "en");
  sandbox.hone(["init", "--adopt"], { status: 0 });
  // The template pins a pnpm, which the one at hand would otherwise download.
  const env = { npm_config_manage_package_manager_versions: "false", npm_config_update_notifier: "false" };
  const expected = resultOfSkillKits(context, "en");
  lintTestAndBuild((command) => sandbox.run("pnpm", [command], { env, status: 0 }));
  assert.deepEqual(resultOf(sandbox), expected);

  fs.rmSync(sandbox.path(skill, "dist"), { recursive: true });
  sandbox.run("pnpm", ["build"], { cwd: skill, env, status: 0 });
  assert.deepEqual(resultOf(sandbox), expected);
});

test("a failing test fails under both", (context) => {
  const sandbox = withPackages(templateWorkspace(context, "en"));
  const source = `${skill}/src/commands/hello.ts`;
  sandbox.write({ [source]: sandbox.read(source).replace("ok: true", "ok: false") });
  skillKits(sandbox, ["test"], 1);
  assert.match(sandbox.hone(["test"], { status: 1 }).stdout, /✖ runHello/);
});
