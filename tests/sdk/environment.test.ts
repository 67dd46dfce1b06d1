import assert from "node:assert/strict";
import { test } from "node:test";
import { optionalEnv, requireEnv } from "hone/runtime";
import { setVariable } from "./support.js";

test("a variable is trimmed", (context) => {
  setVariable(context, "SAMPLE_VALUE", " value\n");
  assert.deepEqual([requireEnv("SAMPLE_VALUE"), optionalEnv("SAMPLE_VALUE")], ["value", "value"]);
});

test("a blank variable counts as unset", (context) => {
  setVariable(context, "SAMPLE_BLANK", " ");
  setVariable(context, "SAMPLE_UNSET", undefined);
  assert.deepEqual([optionalEnv("SAMPLE_BLANK"), optionalEnv("SAMPLE_UNSET")], [null, null]);
  assert.throws(() => requireEnv("SAMPLE_UNSET"), { message: "Missing environment variable SAMPLE_UNSET" });
  assert.throws(() => requireEnv("SAMPLE_BLANK", { hint: "Export it" }), {
    code: "USER_INPUT_ERROR",
    message: "Missing environment variable SAMPLE_BLANK. Export it",
    details: { env: "SAMPLE_BLANK" },
  });
});
