import assert from "node:assert/strict";
import { test } from "node:test";
import { captureOutput } from "hone/testing";
import { hello } from "./hello.js";

test("hello greets by name", async () => {
  const { json } = await captureOutput(() => hello("World"));
  assert.deepEqual(json, { ok: true, greeting: "Hello, World!" });
});

test("hello refuses an empty name", () => {
  assert.throws(() => hello(""), { code: "USER_INPUT_ERROR" });
});
