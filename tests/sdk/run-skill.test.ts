import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { runSkill } from "hone/testing";
import { serve, setVariable, temporaryScript } from "./support.js";

function useBundle(context: TestContext, source: string): void {
  setVariable(context, "HONE_SKILL_BUNDLE", temporaryScript(context, source));
}

test("the built bundle gets the arguments, environment and input", async (context) => {
  setVariable(context, "KEPT", "kept");
  setVariable(context, "REMOVED", "present");
  useBundle(
    context,
    `import { text } from "node:stream/consumers";
     const { ADDED, KEPT, REMOVED } = process.env;
     console.log(JSON.stringify([process.argv.slice(2), ADDED, KEPT, REMOVED, await text(process.stdin)]));
     console.error("warning");
     process.exitCode = 3;`,
  );
  const env = { ADDED: "added", REMOVED: undefined };
  const { json, stderr, exitCode } = await runSkill(["--help", "a $b"], { env, input: "é" });
  assert.deepEqual(json, [["--help", "a $b"], "added", "kept", null, "é"]);
  assert.deepEqual([stderr, exitCode], ["warning\n", 3]);
});

test("the test can serve the skill's requests", async (context) => {
  useBundle(context, "console.log(await (await fetch(process.argv[2])).text());");
  const base = await serve(context, (_request, response) => response.end("[1]"));
  assert.deepEqual((await runSkill([base])).json, [1]);
});

test("a skill may leave its input unread", async (context) => {
  useBundle(context, "");
  assert.equal((await runSkill([], { input: "x".repeat(1 << 20) })).exitCode, 0);
});

test("a skill killed by a signal has not succeeded", async (context) => {
  useBundle(context, 'process.kill(process.pid, "SIGKILL");');
  assert.equal((await runSkill([])).exitCode, 137);
});

test("without a bundle, the error says how to get one", async (context) => {
  setVariable(context, "HONE_SKILL_BUNDLE", undefined);
  await assert.rejects(runSkill([]), /HONE_SKILL_BUNDLE is not set.*hone test/);
});

test("a missing bundle is not mistaken for a failing skill", async (context) => {
  setVariable(context, "HONE_SKILL_BUNDLE", `${temporaryScript(context, "")}.absent`);
  await assert.rejects(runSkill([]), /names no file/);
});
