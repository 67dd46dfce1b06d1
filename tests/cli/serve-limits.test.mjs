import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { eventually, program, Sandbox } from "../harness/sandbox.mjs";
import { Gateway, ownerToken, serve, someSkills, startApi } from "../harness/serving.mjs";

const post = (headers) =>
  `POST /execute HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${ownerToken}\r\n${headers}\r\n\r\n`;
const withBody = (body) => post(`Content-Length: ${body.length}`) + body;
const echo = JSON.stringify({ skill: "corner-shop", action: "echo", params: { text: "hi" } });
const heldCall = JSON.stringify({ skill: "relay", action: "get", params: { path: "/held" } });
const hears = (exchange, pattern) =>
  eventually(
    () => pattern.test(exchange.received),
    () => `${pattern} in ${exchange.received}`,
  );

test("a request that is too large or malformed is refused without waiting for its body", async (context) => {
  const gateway = await serve(context);
  for (const [request, status] of [
    [post("Content-Length: 4000001"), 413],
    [`${post("Transfer-Encoding: chunked")}400000\r\n`, 413],
    [post(`Padding: ${"x".repeat(17_000)}`), 431],
    [post("Content-Length: 1\r\nContent-Length: 2"), 400],
    ["\u0016\u0003\u0001 not HTTP\r\n\r\n", 400],
    [post("Content-Length: 100").replace(ownerToken, "wrong"), 401],
  ]) {
    assert.equal((await gateway.raw(request).closed).slice(0, 12), `HTTP/1.1 ${status}`);
  }
  assert.equal((await gateway.send("/execute", "x".repeat(8_000_000))).status, 413);
  const text = "x".repeat(3_900_000);
  assert.equal((await gateway.execute("corner-shop", "echo", { text })).json.result, text);
});

test("chunks, pipelining, HEAD and 100-continue work", async (context) => {
  const gateway = await serve(context);
  const chunked = `${post("Transfer-Encoding: chunked")}${echo.length.toString(16)}\r\n${echo}\r\n0\r\n\r\n`;
  const head = "HEAD /health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
  assert.match(
    await gateway.raw(chunked + withBody(echo) + head).closed,
    /"hi"}HTTP.*"hi"}HTTP\/1.1 200.*close\r\n\r\n$/s,
  );

  const polite = gateway.raw(post(`Expect: 100-continue\r\nContent-Length: ${echo.length}`));
  await hears(polite, /100 Continue/);
  polite.socket.write(echo);
  await hears(polite, /"hi"/);
});

test("slow and idle clients make way for others, and are dropped in the end", async (context) => {
  const box = new Sandbox(context).write(someSkills);
  const api = await startApi(context);
  // With so few descriptors, the server has room for 50 connections.
  const child = spawn("sh", ["-c", 'ulimit -n 100 && exec "$0" serve skills --port 0 --json', program], {
    cwd: box.root,
    env: { ...box.env, ...api.env, HONE_TOKEN: ownerToken },
    stdio: ["ignore", "pipe", "ignore"],
  });
  context.after(() => child.kill("SIGKILL"));
  const gateway = new Gateway(box, undefined, JSON.parse(await once(child.stdout, "data")).url, ownerToken);
  const call = gateway.raw(withBody(heldCall));
  await api.holds(1);

  const slow = Array.from({ length: 300 }, (_, index) =>
    gateway.raw(index % 2 ? "" : "GET /health HTTP/1.1\r\nHo"),
  );
  await Promise.all(slow.slice(0, 200).map(({ closed }) => closed));
  assert.equal((await gateway.send("/execute", echo)).json.result, "hi");
  await Promise.all(slow.map(({ closed }) => closed));
  api.release();
  await hears(call, /"success":true/);
});

test("past the limit of calls in flight, one skill's are refused at once and others go on", async (context) => {
  const api = await startApi(context);
  const gateway = await serve(context, someSkills, { env: api.env });
  const fields = Array.from({ length: 32 }, (_, index) => `call${index}: relayGet(path: "/held")`);
  const requests = Array.from({ length: 64 }, () => gateway.graphql(`{ ${fields.join(" ")} }`));
  await api.holds(2048);

  const refused = await gateway.send("/execute", heldCall);
  assert.deepEqual(
    [refused.status, refused.json.code, refused.headers.get("retry-after")],
    [503, "BUSY", "1"],
  );
  assert.equal((await gateway.send("/execute", echo)).status, 200);
  api.release();
  for (const { errors } of await Promise.all(requests)) assert.equal(errors, undefined);
  assert.equal((await gateway.execute("relay", "get", { path: "/" })).status, 200);
});

test("large bodies in flight are limited in all, and small ones still pass", async (context) => {
  const gateway = await serve(context);
  const announce = () => gateway.raw(post("Expect: 100-continue\r\nContent-Length: 4000000"));
  const waiting = Array.from({ length: 65 }, announce);
  for (const exchange of waiting) await hears(exchange, /100 Continue/);
  await hears(announce(), /^HTTP\/1.1 503/);
  assert.equal((await gateway.send("/execute", echo)).status, 200);
  for (const { socket } of waiting) socket.end();
  await Promise.all(waiting.map(({ closed }) => closed));
  assert.equal((await gateway.execute("corner-shop", "echo", { text: "x".repeat(100_000) })).status, 200);
});

test("a burst of connections is queued while the server is busy", async (context) => {
  const gateway = await serve(context);
  gateway.running.stop("SIGSTOP");
  const burst = Array.from({ length: 1000 }, () =>
    gateway.raw("GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"),
  );
  try {
    await eventually(() => burst.every(({ socket }) => !socket.connecting), "every connection");
  } finally {
    gateway.running.stop("SIGCONT");
  }
  for (const exchange of burst) await hears(exchange, /"ok":true/);
});

test("open streams are limited, and one that closes frees its place", async (context) => {
  const gateway = await serve(context);
  const open = () => gateway.raw(post("Accept: text/event-stream").replace("POST /execute", "GET /mcp"));
  const streams = Array.from({ length: 512 }, open);
  for (const stream of streams) await hears(stream, /^HTTP\/1.1 200/);
  await hears(open(), /^HTTP\/1.1 503/);
  streams[0].socket.end();
  await streams[0].closed;
  await hears(open(), /^HTTP\/1.1 200/);
});
