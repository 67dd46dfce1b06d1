// With EXECD set to the path of OpenSandbox's real execd, this runs against that.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertConforms } from "../harness/conformance.mjs";
import { assertBenchmarks, assertRunsBuiltinEngine, interruptTrials } from "../harness/environments.mjs";
import { evaluator } from "../harness/evaluating.mjs";
import { serveOpenSandbox } from "../harness/opensandbox.mjs";
import { Sandbox } from "../harness/sandbox.mjs";
import { assertFatal, evaluate, inlineEngine, writeSuite } from "../harness/trials.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";

confineToLoopback();

test("OpenSandbox passes the conformance suite, and every sandbox is deleted", async (context) => {
  const box = new Sandbox(context);
  const server = await serveOpenSandbox(context);
  Object.assign(box.env, server.env);
  await assertConforms(box, "any");
  assert.equal(server.sandboxes.size, 0);
});

const environment = { type: "opensandbox", image: "any" };
const engine = inlineEngine("echo Done.");

async function withServer(context) {
  const box = await evaluator(context);
  const server = await serveOpenSandbox(context);
  Object.assign(box.env, server.env);
  return { box, server };
}

test("the with/without benchmark runs, and the server's key goes to the server alone", async (context) => {
  const { box, server } = await withServer(context);
  await assertBenchmarks(box, environment);
  assert.equal(server.sandboxes.size, 0);
  const toSandboxes = server.exchanges.filter(({ service }) => service === "execd");
  assert.ok(toSandboxes.length > 0 && toSandboxes.every(({ headers }) => !headers["open-sandbox-api-key"]));
});

test("the built-in engine and a mock MCP server run there", async (context) => {
  await assertRunsBuiltinEngine((await withServer(context)).box, environment);
});

test("the suite's settings reach the server, and its variables do not", async (context) => {
  const { box, server } = await withServer(context);
  const fields = {
    network_policy: "allow_declared",
    allowed_egress: ["example.com"],
    metadata: { team: "tables" },
  };
  await evaluate(
    writeSuite(box, {
      environment: { ...environment, ...fields, env: { PRIVATE: "value" }, sandbox_timeout_seconds: 90 },
      engine,
    }),
  );
  assert.deepEqual(server.creations, [
    {
      image: { uri: "any" },
      entrypoint: ["tail", "-F", "/dev/null"],
      resourceLimits: { cpu: "1", memory: "2Gi" },
      timeout: 90,
      metadata: { team: "tables", "created-by": "hone" },
      networkPolicy: { defaultAction: "deny", egress: [{ action: "allow", target: "example.com" }] },
    },
  ]);
});

test("after Ctrl-C every sandbox is deleted, and after SIGKILL each expires within three minutes", async (context) => {
  for (const [signal, seconds] of [
    ["SIGINT", 0],
    ["SIGKILL", 180],
  ]) {
    const { box, server } = await withServer(context);
    const reached = () =>
      new Set(
        server.exchanges
          .filter(({ path }) => path === "/command")
          .map(({ headers }) => headers["x-execd-access-token"]),
      );
    await interruptTrials(box, environment, signal, () => reached().size === 2);
    server.passTime(seconds);
    assert.equal(server.sandboxes.size, 0);
  }
});

test("a server that only the suite names is not used", async (context) => {
  const { box } = await withServer(context);
  const stranger = await serveOpenSandbox(context);
  const base_url = stranger.env.OPENSANDBOX_BASE_URL;
  await assertFatal(
    writeSuite(box, { environment: { ...environment, kwargs: { base_url } }, engine }),
    /only the suite names/,
  );
  assert.deepEqual(stranger.exchanges, []);
  await evaluate(box, ["--runtime-kwarg", `base_url=${base_url}`]);
  box.write({ "mine.yaml": JSON.stringify({ runtime_kwargs: { opensandbox: { base_url } } }) });
  await evaluate(box, ["--config", "mine.yaml"]);
  assert.equal(stranger.creations.length, 2);
});

test("a busy server is asked again, and a wrong key or image is an error", async (context) => {
  const { box, server } = await withServer(context);
  server.refusals = [429, 503];
  await evaluate(writeSuite(box, { environment, engine }));
  await assertFatal(box, /401.*\ncheck OPENSANDBOX_API_KEY/, [], {
    env: { OPENSANDBOX_API_KEY: "another-key" },
  });
  await assertFatal(
    writeSuite(box, { environment: { ...environment, image: "absent" }, engine }),
    /cannot be pulled/,
  );
  assert.equal(server.sandboxes.size, 0);
});
