import assert from "node:assert/strict";
import { test } from "node:test";
import { truncate } from "./index.js";

test("truncate cuts only a text that is too long", () => {
  assert.equal(truncate("short", 5), "short");
  assert.equal(truncate("too long", 5), "too …");
});
