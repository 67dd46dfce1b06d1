import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { httpGet, httpPost } from "hone/runtime";
import { type MockRoute, mockFetch } from "hone/testing";

function mock(context: TestContext, ...routes: MockRoute[]) {
  const handle = mockFetch(routes);
  context.after(handle.restore);
  return handle;
}

test("the first matching route answers, and every call is logged", async (context) => {
  const { calls } = mock(
    context,
    { match: (_url, init) => init?.method === "POST", status: 201, json: { id: 1 } },
    { match: "/notes", text: "text wins", json: {} },
    { match: "/notes", text: "never" },
  );
  const created = await httpPost("/notes", { a: 1 });
  assert.deepEqual([created.status, created.data], [201, { id: 1 }]);
  assert.equal(created.headers.get("content-type"), "application/json");
  assert.equal((await httpGet("/notes", { query: { page: 2 } })).text, "text wins");
  assert.deepEqual(
    calls.map(({ url, init }) => [url, init?.body]),
    [
      ["/notes", '{"a":1}'],
      ["/notes?page=2", undefined],
    ],
  );
});

test("a response function outranks the other fields, and sees the URL of any input", async (context) => {
  mock(context, { match: "", status: 500, response: async (url) => new Response(url) });
  const url = "http://127.0.0.1/notes";
  for (const input of [url, new URL(url), new Request(url)]) {
    assert.equal(await (await fetch(input)).text(), url);
  }
});

test("an unmatched request rejects, even through the HTTP helpers", async (context) => {
  const { calls } = mock(context);
  await assert.rejects(fetch("/missing"), { message: /^\[mockFetch\].*\/missing$/ });
  await assert.rejects(httpGet("/missing"), { message: /^\[mockFetch\].*\/missing$/ });
  assert.equal(calls.length, 2);
});

test("a route that throws plays a network error", async (context) => {
  const cause = new AggregateError([new Error("first refused"), new Error("second refused")]);
  mock(context, { match: "", response: () => Promise.reject(new Error("fetch failed", { cause })) });
  assert.equal((await httpGet("/")).statusText, "NetworkError: fetch failed: first refused; second refused");
});

test("a route that never answers plays a timeout", async (context) => {
  mock(context, { match: "", response: () => new Promise(() => {}) });
  assert.equal((await httpGet("/", { timeoutMs: 5 })).statusText, "Timeout");
});

test("statuses that allow no body can be mocked", async (context) => {
  const statuses = [204, 205, 304];
  mock(context, ...statuses.map((status) => ({ match: `/${status}`, status })));
  for (const status of statuses) assert.equal((await httpGet(`/${status}`)).status, status);
});

test("a global pattern matches every call", async (context) => {
  mock(context, { match: /notes/g });
  for (let call = 0; call < 3; call++) assert.equal((await httpGet("/notes")).status, 200);
});

test("restore puts the earlier fetch back", () => {
  const original = fetch;
  const { restore } = mockFetch([]);
  assert.notEqual(fetch, original);
  restore();
  assert.equal(fetch, original);
});
