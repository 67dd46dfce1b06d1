import assert from "node:assert/strict";
import { test } from "node:test";
import { runSkill } from "hone/testing";

test("the built skill plans a new issue, with no token or request", async () => {
  const { json, exitCode } = await runSkill(
    ["create", "--repo", "example/widgets", "--title", "Crash", "--body", "- on start", "--dry-run"],
    { env: { GITHUB_TOKEN: undefined } },
  );
  const body = { title: "Crash", body: "- on start", labels: [] };
  const requests = [{ method: "POST", path: "/repos/example/widgets/issues", body }];
  assert.deepEqual({ json, exitCode }, { json: { ok: true, dryRun: true, requests }, exitCode: 0 });
});
