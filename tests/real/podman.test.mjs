import assert from "node:assert/strict";
import { test } from "node:test";
import { assertConforms } from "../harness/conformance.mjs";
import { Sandbox } from "../harness/sandbox.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";
import { Podman } from "../peers/podman.mjs";

confineToLoopback();

test("a container passes the conformance suite, and is removed", async (context) => {
  const box = new Sandbox(context);
  const podman = new Podman(box);
  await assertConforms(box, podman.makeImage("plain"));
  assert.deepEqual(podman.containers, []);
});
