import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { writeResult } from "hone/runtime";
import { captureOutput } from "hone/testing";

test("both streams and the exit code are captured", async () => {
  const output = await captureOutput(async () => {
    await delay(1);
    console.log("[1]");
    console.error("warning");
    process.exitCode = 3;
  });
  assert.deepEqual(output, { stdout: "[1]\n", stderr: "warning\n", json: [1], exitCode: 3 });
});

test("two results are not JSON", async () => {
  const { stdout, json } = await captureOutput(() => [1, 2].forEach(writeResult));
  assert.deepEqual([stdout, json], ["1\n2\n", undefined]);
});

test("bytes, encodings and write callbacks work", async () => {
  const { stdout } = await captureOutput(async () => {
    for (const byte of Buffer.from("é")) process.stdout.write(Uint8Array.of(byte));
    await new Promise((resolve) => process.stdout.write("21", "hex", resolve));
  });
  assert.equal(stdout, "é!");
});

test("the streams and the earlier exit code are restored after a throw", async () => {
  const { write } = process.stdout;
  const outer = await captureOutput(async () => {
    process.exitCode = 7;
    const failing = captureOutput(() => {
      assert.equal(process.exitCode, 0);
      console.log("inner");
      throw new Error("Thrown");
    });
    await assert.rejects(failing, { message: "Thrown" });
    console.log("outer");
  });
  assert.deepEqual([outer.stdout, outer.exitCode], ["outer\n", 7]);
  assert.equal(process.stdout.write, write);
});

test("overlapping captures keep their own output", async () => {
  const { write } = process.stdout;
  const after = (milliseconds: number) =>
    captureOutput(() => delay(milliseconds, milliseconds).then(writeResult));
  const [first, second] = await Promise.all([after(1), after(10)]);
  assert.deepEqual([first.json, second.json], [1, 10]);
  assert.equal(process.stdout.write, write);
});

// The reporter describes the earlier tests while this one waits.
test("a slow capture holds nothing of the test reporter's", async () => {
  assert.equal((await captureOutput(() => delay(50))).stdout, "");
});

if (!process.argv.includes("--nested")) {
  test("the test reporter loses nothing to a capture", () => {
    const env = { ...process.env, NODE_TEST_CONTEXT: undefined, NODE_OPTIONS: undefined };
    const argv = ["--test-reporter=tap", String(process.argv[1]), "--nested"];
    const { stdout, status } = spawnSync(process.execPath, argv, { env, encoding: "utf8" });
    assert.equal(status, 0, stdout);
    assert.equal(stdout.match(/^ok \d/gm)?.length, 6, stdout);
  });
}
