import assert from "node:assert/strict";
import { test } from "node:test";
import { callAction } from "hone/sdk";
import { mockFetch } from "hone/testing";
import skill from "./skill.js";

test("count_stars asks GitHub about the repository", async (context) => {
  const github = mockFetch([{ match: "/repos/nodejs/node", json: { stargazers_count: 123 } }]);
  context.after(github.restore);

  assert.deepEqual(await callAction(skill, "count_stars", { repository: "nodejs/node" }), { stars: 123 });
});
