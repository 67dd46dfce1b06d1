// What one call can and cannot do to the others in its worker. Only a server has several at once.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ActionSandbox, workersOf } from "../harness/actions.mjs";
import { eventually } from "../harness/sandbox.mjs";
import { Gateway, startApi } from "../harness/serving.mjs";

const ask = (method) => `async ({ path }, { fetch, credentials }) =>
  (await (await fetch(credentials.base + path, { method: "${method}" })).json()).path`;

const actions = {
  gets: ask("GET"),
  posts: ask("POST"),
  searches: { effect: '"read"', execute: ask("POST") },
  loops: "() => { for (;;); }",
  // QuickJS cannot unwind this one, so hone has to end the worker.
  jams: "async () => { const again = () => { Promise.resolve().then(again).catch(again); Promise.resolve().then(again); }; again(); }",
  hogs: "() => { for (;;) hoard.push(new Array(1e5).fill(1)); }",
  forgets: `async () => { Promise.reject(new Error("lost")); await new Promise(() => {}); }`,
  remembers: "(_, { credentials }) => (first ??= credentials.name)",
  queues: `() => {
    const turn = queue;
    queue = turn.then(() => new Promise((done) => setTimeout(done, 30)));
    return turn.then(() => "my turn");
  }`,
};

async function serveSkill(context) {
  const api = await startApi(context);
  const box = new ActionSandbox(context).skill("s", actions, {
    above: "const hoard = []; let first; let queue = Promise.resolve();",
    fields: `credentials: { base: { label: "", kind: "url" }, name: { label: "", kind: "text", required: false } },`,
  });
  const env = { HONE_SECRET_S_BASE: api.url, HONE_COMPUTE_SECONDS: "1", HONE_CALL_MEGABYTES: "20" };
  const gateway = await Gateway.start(box, { args: ["s.ts"], env });
  const call = async (action, params, more) => (await gateway.execute("s", action, params, more)).json;
  return { api, box, call };
}

test("an endless loop, a memory hog and an unawaited rejection each fail that call alone", async (context) => {
  const { api, call } = await serveSkill(context);
  for (const [action, cause] of [
    ["loops", /computed for more/],
    ["hogs", /of memory/],
    ["forgets", /lost/],
  ]) {
    const waiting = call("posts", { path: "/held" });
    await api.holds(1);
    const [failed, next] = await Promise.all([call(action), call("posts", { path: "/next" })]);
    assert.match(failed.error, cause);
    api.release();
    assert.deepEqual([(await waiting).result, next.result], ["/held", "/next"]);
  }
});

test("after a crash, calls that changed nothing run again, and no write is repeated", async (context) => {
  const { api, box, call } = await serveSkill(context);
  const write = call("posts", { path: "/held/write" });
  await api.holds(1);
  const search = call("searches", { path: "/held/search" });
  await api.holds(2);
  const read = call("gets", { path: "/held/read" });
  await api.holds(3);

  process.kill(workersOf(box)[0], "SIGKILL");
  assert.match((await write).error, /crashed.*may already have changed something/);
  await api.holds(5);
  assert.equal(api.release().length, 5);
  assert.deepEqual([(await search).result, (await read).result], ["/held/search", "/held/read"]);
});

test("a call that cannot be stopped gets the blame for its worker's end", async (context) => {
  const { api, call } = await serveSkill(context);
  const read = call("gets", { path: "/held" });
  await api.holds(1);
  let isAnswered = false;
  read.then(() => {
    isAnswered = true;
  });
  assert.match((await call("jams")).error, /computed for more|of memory/);
  await eventually(() => api.release() && isAnswered, "the other call");
  assert.equal((await read).result, "/held");
});

test("what a skill keeps between calls never crosses from one set of credentials to another", async (context) => {
  const { api, box, call } = await serveSkill(context);
  const as = (name) => call("remembers", {}, { credentials: { base: api.url, name } });
  await box.setSecret("s", "name", "stored");
  assert.equal((await call("remembers")).result, "stored");
  assert.deepEqual([(await as("ann")).result, (await as("bo")).result], ["ann", "bo"]);
  await box.setSecret("s", "name", "changed");
  assert.equal((await call("remembers")).result, "changed");
});

test("a timer that one call starts still serves the next, as a rate limiter needs", async (context) => {
  const { call } = await serveSkill(context);
  for (let round = 0; round < 3; round++) assert.equal((await call("queues")).result, "my turn");
});

test("a thousand calls wait at once in one worker", async (context) => {
  const { api, box, call } = await serveSkill(context);
  const paths = Array.from({ length: 1000 }, (_, index) => `/held/${index}`);
  const calls = paths.map((path) => call("gets", { path }));
  await api.holds(1000);
  assert.equal(workersOf(box).length, 1);
  api.release();
  assert.deepEqual(
    (await Promise.all(calls)).map(({ result }) => result),
    paths,
  );
});
