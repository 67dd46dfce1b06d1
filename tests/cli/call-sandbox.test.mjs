// The promises of docs/security.md about the worker, and the limits of a call.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ActionSandbox, fetchText, upstream, workersOf } from "../harness/actions.mjs";
import { eventually } from "../harness/sandbox.mjs";

const waits = `(_, ctx) => { ctx.log("waiting"); return new Promise(() => {}); }`;

test("a worker is confined by the kernel, and holds nothing of its parent's", async (context) => {
  const box = new ActionSandbox(context).skill("s", { waits });
  const call = box.start(["call", "s", "waits"], { env: { HONE_VAULT_KEY: "k".repeat(32) } });
  await call.waitFor(/waiting/);
  const [worker] = workersOf(box);

  const status = fs.readFileSync(`/proc/${worker}/status`, "utf8");
  assert.match(status, /^Seccomp:\s+2$/m);
  assert.match(status, /^NoNewPrivs:\s+1$/m);
  assert.equal(fs.readFileSync(`/proc/${worker}/environ`, "utf8"), "");
  assert.deepEqual(fs.readdirSync(`/proc/${worker}/fd`), ["0", "1", "2"]);
  assert.match(fs.readFileSync(`/proc/${worker}/limits`, "utf8"), /Max core file size +0 +0/);

  assert.equal(await call.stop(), 130);
  assert.equal(fs.existsSync(`/proc/${worker}`), false);
});

test("a skill's top-level code runs confined too, as its manifest is read", async (context) => {
  const box = new ActionSandbox(context).skill("s", { waits }, { above: "await new Promise(() => {});" });
  box.start(["prompt", "s"]);
  const isConfined = (worker) => /^Seccomp:\s+2$/m.test(fs.readFileSync(`/proc/${worker}/status`, "utf8"));
  await eventually(() => workersOf(box).some(isConfined), "a confined worker");
});

test("a worker ends when hone is killed", async (context) => {
  const box = new ActionSandbox(context).skill("s", { waits });
  const call = box.start(["call", "s", "waits"]);
  await call.waitFor(/waiting/);
  const [worker] = workersOf(box);
  await call.stop("SIGKILL");
  const isRunning = () => fs.existsSync(`/proc/${worker}/exe`);
  await eventually(() => !isRunning(), "the worker to end");
});

test("a skill has none of Node, and importing it at run time fails that action alone", async (context) => {
  const box = new ActionSandbox(context).skill("s", {
    looks:
      "() => [globalThis.process, globalThis.host, globalThis.std, globalThis.os].map((value) => typeof value)",
    reads: `async () => (await import("fs/promises")).readFile("s.ts")`,
  });
  assert.deepEqual(new Set((await box.call(["s", "looks"])).json), new Set(["undefined"]));
  assert.match(
    (await box.call(["s", "reads"])).failure.error,
    /cannot import `fs\/promises`: a skill runs in a sandbox/,
  );
});

test("a call that passes a limit fails, and names the setting", async (context) => {
  const cases = {
    loops: ["() => { for (;;) try { for (;;); } catch {} }", "TIME_LIMIT", "HONE_COMPUTE_SECONDS"],
    awaits: [
      "async () => { const spin = async () => { for (;;); }; for (;;) await spin().catch(() => {}); }",
      "TIME_LIMIT",
      "HONE_COMPUTE_SECONDS",
    ],
    backtracks: [`() => /(a+)+b/.test("a".repeat(60))`, "TIME_LIMIT", "HONE_COMPUTE_SECONDS"],
    hangs: ["() => new Promise(() => {})", "TIME_LIMIT", "HONE_CALL_SECONDS"],
    hogs: [
      "() => { const all = []; for (;;) try { all.push(new Array(1e5).fill(1)); } catch {} }",
      "MEMORY_LIMIT",
      "HONE_CALL_MEGABYTES",
    ],
    hoards: [
      "async () => { const all = []; for (;;) { all.push(new Uint8Array(5e6)); await new Promise((go) => setTimeout(go)); } }",
      "MEMORY_LIMIT",
      "HONE_CALL_MEGABYTES",
    ],
    rambles: [`() => "x".repeat(2e6)`, "SIZE_LIMIT", "HONE_BODY_MEGABYTES"],
  };
  const actions = Object.fromEntries(Object.entries(cases).map(([name, [execute]]) => [name, execute]));
  const box = new ActionSandbox(context).skill("s", actions);
  for (const [name, [, code, setting]] of Object.entries(cases)) {
    const env = { [setting]: setting === "HONE_CALL_MEGABYTES" ? "20" : "1" };
    const { status, failure } = await box.call(["s", name], { env });
    assert.deepEqual([status, failure.code], [1, code], name);
    assert.ok(failure.error.includes(setting), failure.error);
  }
});

test("a rejection that nothing awaits, an error in a timer and endless recursion each fail the call", async (context) => {
  const box = new ActionSandbox(context).skill("s", {
    forgets: `() => { Promise.reject(new Error("lost")); return "fine"; }`,
    later: `() => new Promise(() => setTimeout(() => { throw new Error("late"); }))`,
    recurses: "function again() { return [again()]; }",
    handles: `async () => { const failed = Promise.reject(new Error("x")); await 1; return failed.catch(() => "fine"); }`,
  });
  assert.match((await box.call(["s", "forgets"])).failure.error, /nothing awaited was rejected: lost/);
  assert.match((await box.call(["s", "later"])).failure.error, /late/);
  assert.match((await box.call(["s", "recurses"])).failure.error, /stack overflow/);
  assert.equal((await box.call(["s", "handles"])).json, "fine");
});

test("a response is limited in size, however it is sent", async (context) => {
  const large = Buffer.alloc(1_000_001);
  const site = await upstream(context, ({ url }, response) => {
    if (url === "/packed")
      return response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(large));
    if (url === "/chunked") response.write("x");
    return response.end(large);
  });
  const box = new ActionSandbox(context).skill("s", { get: fetchText });
  box.allow("s", site.host);
  for (const path of ["/stated", "/chunked", "/packed"]) {
    const { failure } = await box.call(["s", "get", "--url", site.url + path], {
      env: { HONE_BODY_MEGABYTES: "1" },
    });
    assert.equal(failure.code, "SIZE_LIMIT");
    assert.match(failure.error, /the response is over the limit of 1\.0 MB/);
  }
});
