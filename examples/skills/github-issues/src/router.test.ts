import assert from "node:assert/strict";
import { test } from "node:test";
import { captureOutput, type MockRoute, mockFetch } from "hone/testing";
import { router } from "./router.js";

const API = "http://127.0.0.1";
const ISSUES = `${API}/repos/example/widgets/issues`;
process.env.GITHUB_API_URL = API;
process.env.GITHUB_TOKEN = "made-up-token";

/** Runs a command against the routes, and gives the line that it printed and the requests that it made. */
async function run(line: string, ...routes: MockRoute[]) {
  const { calls, restore } = mockFetch(routes);
  const argv = ["--repo", "example/widgets", ...line.split(" ")];
  const { stdout, stderr, exitCode } = await captureOutput(() => router.run(argv)).finally(restore);
  const requests = calls.map(({ url, init }) =>
    `${init?.method} ${url.replace(ISSUES, "")} ${init?.body ?? ""}`.trim(),
  );
  return { printed: JSON.parse(exitCode === 0 ? stdout : stderr), requests, calls };
}

function on(method: string, json: unknown): MockRoute {
  return { match: (_url, init) => init?.method === method, json };
}

function issue(number: number, fields = {}) {
  return { number, title: "Crash", state: "open", user: { login: "reporter" }, labels: [], ...fields };
}

test("list follows pages up to its limit, and leaves out pull requests", async () => {
  const link = (page: number) => ({ link: `<${ISSUES}?page=${page}>; rel="next"` });
  const { printed, requests, calls } = await run(
    "list --label bug --label ui --limit 2",
    { match: "?page=2", json: [issue(2), issue(1)], headers: link(3) },
    { match: ISSUES, json: [issue(4), issue(3, { pull_request: {} })], headers: link(2) },
  );
  assert.deepEqual([printed.issues[0].number, printed.issues[1].number, printed.more], [4, 2, true]);
  assert.deepEqual(requests, ["GET ?state=open&labels=bug%2Cui&per_page=100", "GET ?page=2"]);
  assert.equal(new Headers(calls[1]?.init?.headers).get("authorization"), "Bearer made-up-token");
});

test("the token does not follow a page to another host", async () => {
  const headers = { link: '<http://127.0.0.1:8/next>; rel="next"' };
  const { printed, requests } = await run("list", { match: ISSUES, json: [], headers });
  assert.match(printed.error, /another host/);
  assert.equal(requests.length, 1);
});

test("show gives the body and the comments", async () => {
  const comments = { match: "/comments", json: [{ user: null, body: "Same here" }] };
  const { printed } = await run("show --number 1", comments, on("GET", issue(1, { body: "Steps" })));
  assert.deepEqual([printed.issue.body, printed.comments], ["Steps", [{ body: "Same here" }]]);
});

test("create reports the labels that GitHub dropped", async () => {
  const { printed, requests } = await run("create --title Crash --label bug", on("POST", issue(9)));
  assert.deepEqual(requests, ['POST  {"title":"Crash","body":"","labels":["bug"]}']);
  assert.deepEqual([printed.issue.number, printed.droppedLabels], [9, ["bug"]]);
});

test("comment posts its body", async () => {
  const routes = [on("GET", issue(1)), on("POST", { body: "Thanks" })];
  const { printed, requests } = await run("comment --number 1 --body Thanks", ...routes);
  assert.deepEqual(
    [requests[1], printed.comment],
    ['POST /1/comments {"body":"Thanks"}', { body: "Thanks" }],
  );
});

test("label sends only what differs", async () => {
  const { printed, requests } = await run(
    "label --number 1 --add BUG --add ui --remove area/cli --remove absent",
    on("GET", issue(1, { labels: [{ name: "bug" }, { name: "area/cli" }] })),
    on("POST", [{ name: "bug" }, { name: "area/cli" }, { name: "ui" }]),
    on("DELETE", [{ name: "bug" }, { name: "ui" }]),
  );
  assert.deepEqual(requests, ["GET /1", 'POST /1/labels {"labels":["ui"]}', "DELETE /1/labels/area%2Fcli"]);
  assert.deepEqual(printed, { ok: true, added: ["ui"], removed: ["area/cli"], labels: ["bug", "ui"] });
});

test("close gives its reason, and leaves a closed issue alone", async () => {
  const closed = issue(1, { state: "closed" });
  const first = await run("close --number 1 --reason not_planned", on("GET", issue(1)), on("PATCH", closed));
  assert.equal(first.requests[1], 'PATCH /1 {"state":"closed","state_reason":"not_planned"}');
  const second = await run("close --number 1", on("GET", closed));
  assert.deepEqual([first.printed.changed, second.printed.changed], [true, false]);
});

test("a dry run only reads", async () => {
  for (const command of ["close", "label --add bug", "comment --body Thanks"]) {
    const { printed, requests } = await run(`${command} --number 1 --dry-run`, on("GET", issue(1)));
    assert.deepEqual([requests, printed.requests.length], [["GET /1"], 1]);
  }
});

test("a pull request is not closed", async () => {
  const { printed } = await run("close --number 3", on("GET", issue(3, { pull_request: {} })));
  assert.equal(printed.error, "#3 is a pull request, not an issue");
});

test("bad input is refused before any request", async () => {
  const lines = [
    "list --repo a/..",
    "list --limit 0",
    "show --number 1.5",
    "create --title=",
    "label --number 1",
  ];
  for (const line of [...lines, "label --number 1 --add a --remove A"]) {
    const { printed, requests } = await run(line);
    assert.deepEqual([printed.code, requests], ["USER_INPUT_ERROR", []], line);
  }
});

test("each kind of refusal has its own code", async () => {
  const refuse = async (status: number, message: string, headers = {}) =>
    (await run("list", { match: ISSUES, status, json: { message }, headers })).printed;
  assert.equal((await refuse(401, "Bad credentials")).code, "AUTH_ERROR");
  assert.equal((await refuse(403, "Resource not accessible")).status, 403);
  const limited = await refuse(403, "You have exceeded a secondary rate limit", { "retry-after": "7" });
  assert.deepEqual([limited.code, limited.details], ["RATE_LIMITED", { retryAfterSeconds: 7 }]);
});
