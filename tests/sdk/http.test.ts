import assert from "node:assert/strict";
import { getEventListeners, once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { httpGet, httpPost, httpRequest } from "hone/runtime";
import { serve } from "./support.js";

interface Echo {
  method: string;
  url: string;
  type?: string;
  body: string;
}

const echo: RequestListener = async (request, response) => {
  const { method, url, headers } = request;
  response.end(JSON.stringify({ method, url, type: headers["content-type"], body: await text(request) }));
};

const stallInBody: RequestListener = (_request, response) => void response.write("{");

test("a response gives its status, headers, text and any JSON", async (context) => {
  const base = await serve(context, (request, response) => {
    response.writeHead(404, { "x-trace": "7" }).end(request.url === "/json" ? "[1]" : "Nothing");
  });
  const { headers, ...rest } = await httpGet(`${base}/json`);
  assert.deepEqual(rest, { ok: false, status: 404, statusText: "Not Found", data: [1], text: "[1]" });
  assert.equal(headers.get("x-trace"), "7");
  assert.equal((await httpGet(base)).data, null);
});

test("the query skips empty values and keeps zero and false", async (context) => {
  const query = { a: "x y", b: 0, c: false, d: "", e: null, f: undefined };
  const { data } = await httpGet<Echo>(`${await serve(context, echo)}/?z=1`, { query });
  assert.equal(data?.url, "/?z=1&a=x+y&b=0&c=false");
});

test("the query goes before the fragment", async (context) => {
  const { data } = await httpGet<Echo>(`${await serve(context, echo)}/page#part?x`, { query: { a: 1 } });
  assert.equal(data?.url, "/page?a=1");
});

test("an object is sent as JSON, under the caller's content type if there is one", async (context) => {
  const base = await serve(context, echo);
  const plain = await httpPost<Echo>(base, { a: 1 });
  assert.deepEqual(plain.data, { method: "POST", url: "/", type: "application/json", body: '{"a":1}' });
  const typed = await httpRequest<Echo>("PUT", base, { body: [1], headers: { "Content-Type": "text/own" } });
  assert.deepEqual(typed.data, { method: "PUT", url: "/", type: "text/own", body: "[1]" });
});

test("text, bytes and forms are sent as they are", async (context) => {
  const base = await serve(context, echo);
  const bytes = new TextEncoder().encode("a=1");
  for (const body of ["a=1", bytes, bytes.buffer, Buffer.from("a=1"), new URLSearchParams({ a: "1" })]) {
    assert.equal((await httpPost<Echo>(base, body)).data?.body, "a=1");
  }
  const form = new FormData();
  form.set("a", "1");
  assert.match(String((await httpPost<Echo>(base, form)).data?.type), /^multipart\/form-data/);
});

test("Blobs and streams are sent as they are", async (context) => {
  const base = await serve(context, echo);
  const blob = new Blob(["content"], { type: "text/own" });
  for (const body of [blob, blob.stream(), Readable.from([Buffer.from("con"), Buffer.from("tent")])]) {
    const { data } = await httpPost<Echo>(base, body);
    assert.deepEqual([data?.body, data?.type], ["content", body === blob ? "text/own" : undefined]);
  }
});

test("redirects are followed unless told otherwise", async (context) => {
  const base = await serve(context, (request, response) => {
    response.writeHead(request.url === "/" ? 302 : 200, { location: "/moved" }).end();
  });
  assert.equal((await httpGet(base)).status, 200);
  assert.equal((await httpGet(base, { redirect: "manual" })).status, 302);
  assert.equal((await httpGet(base, { redirect: "error" })).status, 0);
});

test("the timeout covers the body", async (context) => {
  const { headers, ...rest } = await httpGet(await serve(context, stallInBody), { timeoutMs: 150 });
  assert.deepEqual(rest, { ok: false, status: 0, statusText: "Timeout", data: null, text: "" });
  assert.deepEqual([...headers], []);
});

test("a timeout too long for a timer does not fire at once", async (context) => {
  const base = await serve(context, (_request, response) => void setTimeout(() => response.end(), 20));
  assert.equal((await httpGet(base, { timeoutMs: Number.POSITIVE_INFINITY })).status, 200);
});

test("a body cut short is a result, not an exception", async (context) => {
  const base = await serve(context, (_request, response) => {
    response.writeHead(200, { "content-length": 100 }).write("{", () => response.destroy());
  });
  const { status, statusText } = await httpGet(base);
  assert.equal(status, 0);
  assert.match(statusText, /^NetworkError: /);
});

test("a refused connection names its cause", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  assert.match((await httpGet(`http://127.0.0.1:${port}`)).statusText, /^NetworkError: .*ECONNREFUSED/);
});

test("a request that cannot be made is a result, and shows no credentials", async (context) => {
  const base = await serve(context, echo);
  assert.match((await httpPost(base, { id: 1n })).statusText, /^NetworkError: .*BigInt/);
  const { status, statusText } = await httpGet(base.replace("//", "//user:private@"), {
    query: { key: "private" },
  });
  assert.equal(status, 0);
  assert.doesNotMatch(statusText, /private/);
});

test("the caller's signal aborts a request, before or during it", async (context) => {
  const controller = new AbortController();
  const base = await serve(context, () => controller.abort(new Error("Stopped")));
  const options = { signal: controller.signal, timeoutMs: 60_000 };
  assert.equal((await httpGet(base, options)).statusText, "NetworkError: Stopped");
  assert.equal((await httpGet(base, options)).statusText, "NetworkError: Stopped");
  assert.deepEqual(getEventListeners(controller.signal, "abort"), []);
});
