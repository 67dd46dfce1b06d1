// Runs the sandbox's conformance suite, which is in the unit tests, on a back end that a test has set up.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { dirname, join } from "node:path";
import { program } from "./sandbox.mjs";

export async function assertConforms(sandbox, image) {
  const options = { cwd: sandbox.root, env: { ...sandbox.env, CONFORMANCE_IMAGE: image }, timeout: 600_000 };
  const flags = ["--gtest_brief=1", "--gtest_filter=Remote/*"];
  const { error, output } = await new Promise((resolve) => {
    execFile(join(dirname(program), "unit-tests"), flags, options, (error, stdout, stderr) =>
      resolve({ error, output: stdout + stderr }),
    );
  });
  assert.ok(!error, output);
  assert.match(output, /PASSED {2}\] [1-9]\d+ tests/);
}
