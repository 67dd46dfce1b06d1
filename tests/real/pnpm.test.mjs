import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { eventually } from "../harness/sandbox.mjs";
import { initializedWorkspace, starterBundle } from "./support.mjs";

/** The machine's own registry, proxy and certificate settings, with pnpm's store in the sandbox. */
function installationEnvironment(sandbox) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(XDG_|PNPM_HOME)/.test(name));
  const settings = { npm_config_userconfig: join(homedir(), ".npmrc"), npm_config_update_notifier: "false" };
  return { ...settings, ...Object.fromEntries(inherited), ...sandbox.env };
}

function pnpm(sandbox, args, status = 0) {
  return sandbox.run("pnpm", args, { status, env: { npm_config_update_notifier: "false" } });
}

test("`pnpm install` fetches TypeScript and no package named hone, and types then check", (context) => {
  const sandbox = initializedWorkspace(context);
  sandbox.run("pnpm", ["install"], { status: 0, env: installationEnvironment(sandbox) });
  const installed = fs.readdirSync(sandbox.path("node_modules/.pnpm"));
  assert.ok(
    installed.some((name) => name.startsWith("typescript@")),
    `only ${installed} are installed`,
  );
  assert.doesNotMatch(installed.join(" "), /\bhone\b/);
  assert.doesNotMatch(sandbox.read("pnpm-lock.yaml"), /^\s+'?hone[@:]/m);
  // What an editor sees, and then what hone does.
  pnpm(sandbox, ["exec", "tsc"]);
  pnpm(sandbox, ["build", "--typecheck"]);
  assert.ok(sandbox.exists(starterBundle));
});

test("`pnpm new`, `lint`, `test` and `build` work with nothing installed", (context) => {
  const sandbox = initializedWorkspace(context);
  pnpm(sandbox, ["new", "weather"]);
  assert.match(pnpm(sandbox, ["lint"]).stdout, /2 skills/);
  assert.match(pnpm(sandbox, ["test", "weather"]).stdout, /skills\/weather\/.*[1-9] passed, 0 failed/s);
  pnpm(sandbox, ["build", "weather"]);
  assert.deepEqual(
    fs.readdirSync(sandbox.path("dist")).filter((name) => !name.startsWith(".")),
    ["weather", "weather.zip"],
  );

  sandbox.write({ "skills/weather/SKILL.md": "No frontmatter.\n" });
  assert.match(pnpm(sandbox, ["lint"], 1).stdout, /frontmatter-missing/);
});

test("`pnpm dev` syncs an edit, and ends on Ctrl-C", { timeout: 60_000 }, async (context) => {
  const sandbox = initializedWorkspace(context);
  const options = { cwd: sandbox.root, env: sandbox.env, detached: true };
  const child = spawn("pnpm", ["dev", "starter", "--out", "agent"], options);
  // The streams close only when hone, which shares them, has ended too.
  const closed = once(child, "close");
  child.stdout.resume();
  child.stderr.resume();
  try {
    await eventually(() => sandbox.exists("agent/starter/SKILL.md"), "the first sync");
    fs.appendFileSync(sandbox.path("skills/starter/SKILL.md"), "\nOne more step.\n");
    await eventually(() => sandbox.read("agent/starter/SKILL.md").includes("One more step."), "the edit");
  } finally {
    // A terminal signals the whole process group.
    if (child.exitCode === null) process.kill(-child.pid, "SIGINT");
    await closed;
  }
});
