// With EXECD set to the path of OpenSandbox's real execd, this runs against that.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertConforms } from "../harness/conformance.mjs";
import { serveOpenSandbox } from "../harness/opensandbox.mjs";
import { Sandbox } from "../harness/sandbox.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";

confineToLoopback();

test("OpenSandbox passes the conformance suite, and every sandbox is deleted", async (context) => {
  const box = new Sandbox(context);
  const server = await serveOpenSandbox(context);
  Object.assign(box.env, server.env);
  await assertConforms(box, "any");
  assert.equal(server.sandboxes.size, 0);
});
