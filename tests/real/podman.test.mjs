import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { assertConforms } from "../harness/conformance.mjs";
import { assertBenchmarks, assertRunsBuiltinEngine, interruptTrials } from "../harness/environments.mjs";
import { evaluator } from "../harness/evaluating.mjs";
import { eventually, Sandbox } from "../harness/sandbox.mjs";
import { assertErrs, assertFatal, evaluate, inlineEngine, writeSuite } from "../harness/trials.mjs";
import { agents, withAgents } from "../peers/agents.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";
import { Podman } from "../peers/podman.mjs";
import { peerModule } from "../peers/programs.mjs";

confineToLoopback();

test("a container passes the conformance suite, and is removed", async (context) => {
  const box = new Sandbox(context);
  const podman = new Podman(box);
  await assertConforms(box, podman.makeImage("plain"));
  assert.deepEqual(podman.containers, []);
});

async function withPodman(context, image, options, box) {
  box ??= await evaluator(context);
  const podman = new Podman(box, options);
  return { box, podman, environment: { type: "docker", image: podman.makeImage("trial", image) } };
}

for (const user of ["0:0", "1000:1000"]) {
  test(`the with/without benchmark runs in an image whose user is ${user}`, async (context) => {
    const { box, podman, environment } = await withPodman(context, { user });
    await assertBenchmarks(box, environment);
    assert.deepEqual(podman.containers, []);
  });
}

test("the built-in engine and a mock MCP server run in an image with no C library", async (context) => {
  const { box, environment } = await withPodman(context);
  await assertRunsBuiltinEngine(box, environment);
});

test("deny_all takes the network away, and the entrypoint runs", async (context) => {
  const { box, environment } = await withPodman(context);
  const script = `while [ ! -f started ]; do sleep 0.1; done; wget -qO- ${box.model.url}/api/version || echo offline`;
  const open = { ...environment, entrypoint: ["touch", "started"] };
  for (const [fields, response] of [
    [open, '{"version":"0.24.0"}'],
    [{ ...open, network_policy: "deny_all" }, "offline"],
  ]) {
    const env = { https_proxy: "" };
    const { trial } = await evaluate(
      writeSuite(box, { environment: fields, engine: inlineEngine(script) }),
      [],
      { env },
    );
    assert.equal(trial.response, response);
  }
});

for (const signal of ["SIGINT", "SIGKILL"]) {
  test(`no container is left after ${signal}`, async (context) => {
    const { box, podman, environment } = await withPodman(context);
    await interruptTrials(box, environment, signal, () => podman.containers.length === 2);
    await eventually(() => podman.containers.length === 0, "the containers to go");
  });
}

test("a missing image and a container that dies are errors that say so", async (context) => {
  const { box, podman, environment } = await withPodman(context);
  writeSuite(box, {
    environment: { ...environment, image: "localhost/absent" },
    engine: inlineEngine("true"),
  });
  await assertFatal(box, /podman pull localhost\/absent/);
  await assertErrs(
    writeSuite(box, { environment, engine: inlineEngine("kill -9 -1; sleep 600") }),
    /container has stopped/,
  );
  assert.deepEqual(podman.containers, []);
});

test("an agent that the image lacks is installed, and is shared the user's login", async (context) => {
  const [claude] = agents;
  const binary = fs.realpathSync(peerModule("@anthropic-ai/claude-code-linux-x64/claude"));
  // It stands for npm, which has no registry to reach here.
  const npm = `#!/bin/sh\n[ "$5" = @anthropic-ai/claude-code@2.1.358 ] && mkdir -p "$4/bin" && ln -s ${binary} "$4/bin/claude"\n`;
  const agentBox = await withAgents(context, [claude.activate("tables"), "Done."]);
  const { box, environment } = await withPodman(
    context,
    { programs: { npm } },
    { volumes: [binary, "/lib", "/lib64"] },
    agentBox,
  );
  const login = {
    claudeAiOauth: {
      accessToken: "the-users-login",
      expiresAt: Date.now() + 1e8,
      scopes: ["user:inference"],
    },
  };
  box.write({ [`${box.home}/.claude/.credentials.json`]: JSON.stringify(login) });
  writeSuite(box, { environment, engine: { ...claude.engine, version: "2.1.358" } });
  const { trial } = await evaluate(box, [], { env: { ANTHROPIC_API_KEY: "" } });
  assert.deepEqual([trial.hone.activated, box.sent.key], [["tables"], "the-users-login"]);
});
