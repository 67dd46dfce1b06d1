// An in-memory stand-in for the part of the GitHub REST API that the github-issues skill uses.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

export const REPOSITORY = "example/widgets";

// GitHub allows 100. Two makes even this small repository need paging.
const LARGEST_PAGE = 2;
const TIME = "2025-01-06T09:00:00Z";
const NOT_FOUND = { status: 404, json: { message: "Not Found" } };

/** Serves a fresh repository on loopback, to callers that have the token. */
export async function startApi(token) {
  const store = createStore();
  const server = createServer(async (request, response) => {
    const { status = 200, json, headers } = await answer(store, token, request);
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(json));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close() };
}

function createStore() {
  const store = { issues: [], comments: [] };
  const crash = { title: "Crash on an empty config file", body: "Run `widgets` with an empty widgets.yaml." };
  addComment(
    store,
    addIssue(store, "reporter", { ...crash, labels: ["needs-triage"] }),
    "ci[bot]",
    "Reproduced.",
  );
  addIssue(store, "contributor", { title: "Support a dark theme", labels: ["enhancement"] });
  addIssue(store, "updater[bot]", { title: "Update dependencies" }).pull_request = {};
  addIssue(store, "reporter", { title: "Empty config crashes the program" });
  return store;
}

function addIssue({ issues }, login, { title, body = null, labels = [] }) {
  const number = issues.length + 1;
  const issue = {
    number,
    title,
    body,
    state: "open",
    state_reason: null,
    user: { login },
    labels: labels.map((name) => ({ name })),
    comments: 0,
    updated_at: TIME,
    html_url: `https://github.example/${REPOSITORY}/issues/${number}`,
  };
  issues.push(issue);
  return issue;
}

function addComment({ comments }, issue, login, body) {
  const html_url = `${issue.html_url}#issuecomment-${comments.length + 1}`;
  const comment = { body, user: { login }, created_at: TIME, html_url };
  comments.push({ issue, comment });
  issue.comments += 1;
  return comment;
}

const ROUTES = {
  "GET issues": ({ store, url }) => {
    const state = url.searchParams.get("state") ?? "open";
    const labels = url.searchParams.get("labels")?.split(",") ?? [];
    const matches = (issue) =>
      [issue.state, "all"].includes(state) && labels.every((name) => hasLabel(issue, name));
    return paginate(store.issues.filter(matches).reverse(), url);
  },
  "POST issues": ({ store, body }) => ({ status: 201, json: addIssue(store, "maintainer", body) }),
  "GET issue": ({ issue }) => ({ json: issue }),
  "PATCH issue": ({ issue, body }) => ({ json: Object.assign(issue, body) }),
  "GET comments": ({ store, issue, url }) => {
    const comments = store.comments.filter((entry) => entry.issue === issue).map((entry) => entry.comment);
    return paginate(comments, url);
  },
  "POST comments": ({ store, issue, body }) => ({
    status: 201,
    json: addComment(store, issue, "maintainer", body.body),
  }),
  "POST labels": ({ issue, body }) => {
    for (const name of body.labels) if (!hasLabel(issue, name)) issue.labels.push({ name });
    return { json: issue.labels };
  },
  "DELETE labels": ({ issue, name }) => {
    if (!hasLabel(issue, name)) return NOT_FOUND;
    issue.labels = issue.labels.filter((label) => label.name !== name);
    return { json: issue.labels };
  },
};

async function answer(store, token, request) {
  if (request.headers.authorization !== `Bearer ${token}`) {
    return { status: 401, json: { message: "Bad credentials" } };
  }
  const url = new URL(request.url, `http://${request.headers.host}`);
  const [, repository, number, part, name = ""] =
    /^\/repos\/([^/]+\/[^/]+)\/issues(?:\/(\d+)(?:\/(comments|labels)(?:\/([^/]+))?)?)?$/.exec(
      url.pathname,
    ) ?? [];
  const issue = store.issues[number - 1];
  const route = ROUTES[`${request.method} ${part ?? (number ? "issue" : "issues")}`];
  if (repository !== REPOSITORY || !route || (number && !issue)) return NOT_FOUND;
  try {
    return route({
      store,
      url,
      issue,
      name: decodeURIComponent(name),
      body: JSON.parse((await text(request)) || "{}"),
    });
  } catch (error) {
    return { status: 400, json: { message: error.message } };
  }
}

function hasLabel(issue, name) {
  return issue.labels.some((label) => label.name === name);
}

function paginate(items, url) {
  const page = Number(url.searchParams.get("page") ?? 1);
  const size = Math.min(Number(url.searchParams.get("per_page") ?? LARGEST_PAGE), LARGEST_PAGE);
  const next = new URL(url);
  next.searchParams.set("page", page + 1);
  const headers = page * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return { json: items.slice((page - 1) * size, page * size), headers };
}
