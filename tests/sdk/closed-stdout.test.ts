import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { writeResult } from "hone/runtime";

// Only a real process can lose its reader, so this file also plays the skill.
if (process.argv.includes("--play-skill")) {
  await text(process.stdin);
  for (let line = 0; line < 3; line++) {
    writeResult({ line });
    await new Promise(setImmediate);
  }
} else {
  test("a closed stdout ends quietly", async () => {
    const child = spawn(process.execPath, [String(process.argv[1]), "--play-skill"]);
    child.stdout.destroy();
    await once(child.stdout, "close");
    child.stdin.end();
    const [stderr, [exitCode]] = await Promise.all([text(child.stderr), once(child, "close")]);
    assert.deepEqual({ stderr, exitCode }, { stderr: "", exitCode: 0 });
  });
}
