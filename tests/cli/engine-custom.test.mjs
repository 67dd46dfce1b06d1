import assert from "node:assert/strict";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { evaluator } from "../harness/evaluating.mjs";
import { listen } from "../harness/installing.mjs";
import { assertErrs, assertFatal, evaluate, inlineEngine, turns, writeSuite } from "../harness/trials.mjs";

async function withEngine(context, engine, cases) {
  return writeSuite(await evaluator(context), { engine, cases });
}

/** An engine that prints this result. */
const returning = (result, custom) =>
  inlineEngine('printf %s "$RESULT"', {
    response_format: "session_result",
    env: { RESULT: JSON.stringify(result) },
    ...custom,
  });

const local = (fields, custom) => ({
  name: "mine",
  custom: { transport: "local", response_format: "text", local: fields, ...custom },
});

/** A template, as a suite writes it. */
const ref = (text) => `$\{${text}}`;

test("it is given the session's input in the workspace, without the fields that are empty", async (context) => {
  const engine = {
    ...inlineEngine("cat inputs/messages.json", { timeout_seconds: 20 }),
    model: { provider: "corner", name: "small" },
  };
  const { trial } = await evaluate(await withEngine(context, engine, { one: turns("First", "Second") }));
  assert.deepEqual(JSON.parse(trial.response), {
    case_id: "one",
    variant: "with_skill",
    workspace: "/workspace",
    model: "corner/small",
    messages: ["First", "Second"].map((content) => ({ role: "user", content })),
    max_turns: 12,
    timeout_seconds: 20,
  });
  assert.deepEqual(trial.changed, []);
});

test("templates are filled once, so a prompt stays text", async (context) => {
  const prompt = `${ref("HOME")} $(id) 'a' "b"\nc`;
  const names = ["prompt", "case_id", "kwargs.tone", "kwargs.size", "GRANTED", "ABSENT:-else", "input_file"];
  const engine = local(
    { command: "printf", args: ["%s|", ...names.map(ref)] },
    { kwargs: { tone: `dry ${ref("variant")}`, size: "1" } },
  );
  const box = await withEngine(context, engine, { one: { input: { prompt } } });
  const { trial } = await evaluate(box, ["--env", "GRANTED=yes", "--ek", "size=2"]);
  assert.equal(trial.response, `${prompt}|one|dry with_skill|2|yes|else|/workspace/inputs/messages.json|`);
});

test("a variable that the user has not granted stops the run", async (context) => {
  const env = { PRIVATE: "not-for-suites" };
  const box = await withEngine(context, inlineEngine("echo $SEEN", { env: { SEEN: ref("PRIVATE") } }));
  await assertFatal(box, /--env PRIVATE/, [], { env });
  writeSuite(box, { engine: inlineEngine("true", { env: { SEEN: ref("REGION?choose a region") } }) });
  await assertFatal(box, /REGION has no value: choose a region/);
});

test("api_key is only a key that the user hands to the run, and is in no report", async (context) => {
  const engine = inlineEngine('echo "[$KEY]"; test -n "$KEY" && touch given; true', {
    env: { KEY: ref("api_key") },
  });
  const box = await withEngine(context, { ...engine, model: { provider: "openai", name: "any" } });
  assert.equal((await evaluate(box)).trial.response, "[]");
  const run = await evaluate(box, ["--env", "OPENAI_API_KEY"]);
  assert.deepEqual(run.trial.changed, ["given"]);
  assert.ok(!run.saved.includes(box.env.OPENAI_API_KEY));
});

test("validation refuses a secret in an argument or address, and a path that leaves the workspace", async (context) => {
  const http = (fields) => ({ name: "mine", custom: { transport: "http", http: fields } });
  const box = await evaluator(context);
  for (const [engine, pattern] of [
    [local({ command: "agent", args: [`--key=${ref("api_key")}`] }), /would put a secret/],
    [
      local({ command: "agent", args: [ref("kwargs.login")] }, { kwargs: { login: ref("MY_TOKEN") } }),
      /would put a secret/,
    ],
    [
      local({ command: "agent", args: [ref("kwargs_json")] }, { kwargs: { password: "x" } }),
      /would put a secret/,
    ],
    [http({ url: `http://127.0.0.1:1/?key=${ref("SERVICE_SECRET")}` }), /would put a secret/],
    [local({ command: "agent", output_file: "../out.json" }), /leaves the workspace/],
    [http({ url: "http://127.0.0.1:1/", files: [{ path: "/etc/passwd" }] }), /leaves the workspace/],
    [local({ command: "agent" }, { conversation_mode: "stateful" }), /cannot answer in text/],
  ]) {
    const run = writeSuite(box, { engine }).hone(["eval", "validate", "tables"]);
    assert.notEqual(run.status, 0);
    assert.match(run.output, pattern);
  }
});

test("a path that a template leads out of the workspace is refused", async (context) => {
  const engine = local({ command: "true", input_file: ref("prompt") });
  await assertErrs(
    await withEngine(context, engine, { one: { input: { prompt: "../../out" } } }),
    /leaves the workspace/,
  );
});

test("its own files travel from the skill's folder, and the suite does not", async (context) => {
  const box = await withEngine(context, local({ command: "evals/agent.sh", args: ["evals/style.txt"] }));
  box
    .write({ "tables/evals/style.txt": "terse" })
    .script("tables/evals/agent.sh", 'cat "$1"; echo; ls "$(dirname "$0")"');
  assert.equal((await evaluate(box)).trial.response, "terse\nagent.sh\nstyle.txt");
});

test("a session result gives the transcript, activation, tokens and cost", async (context) => {
  const transcript = [
    { role: "user", content: "Go" },
    { role: "tool_call", tool_call: { id: "1", name: "read", arguments: { path: "tables/SKILL.md" } } },
    { role: "tool_result", tool_result: { call_id: "1", status: "success", content: "Align every column." } },
    { role: "assistant", content: "From the transcript." },
  ];
  const result = {
    exit_code: 0,
    final_message: "Outranked.",
    input_tokens: 30,
    output_tokens: 4,
    cost_usd: 0.5,
    transcript,
  };
  const box = writeSuite(await evaluator(context), {
    engine: returning(result),
    skills: [{ source: "local_path", path: ".", target: "skills/tables" }],
  });
  const { trial } = await evaluate(box);
  assert.deepEqual(
    trial.transcript.map(({ role }) => role),
    ["user", "tool_call", "tool_result", "activation", "assistant"],
  );
  assert.deepEqual(
    [trial.response, trial.input_tokens, trial.output_tokens, trial.hone.agent.cost_usd],
    ["From the transcript.", 30, 4, 0.5],
  );
});

test("artifacts are kept, less those that reach out of bounds", async (context) => {
  const files = [
    { name: "note.txt", content: "plain" },
    { name: "deep/data.bin", content_base64: "Ynl0ZXM=" },
    { name: "copy.txt", path: "made.txt" },
    { name: "../escape.txt", content: "no" },
    { name: "passwd", path: "/etc/passwd" },
    { name: "fetched", url: "http://127.0.0.1:1/" },
  ];
  const engine = returning({
    exit_code: 0,
    artifacts: { files, logs: "a log", generated_files: ["/workspace/made.txt"] },
  });
  const box = await withEngine(context, engine, { one: { context: { files: { "made.txt": "made" } } } });
  const { trial } = await evaluate(box);
  const folder = `${trial.folder}/outputs/agent/run`;
  const kept = Object.fromEntries(box.list(folder).map((path) => [path, box.read(`${folder}/${path}`)]));
  assert.deepEqual(kept, {
    "copy.txt": "made",
    "deep/data.bin": "bytes",
    "logs.txt": "a log",
    "made.txt": "made",
    "note.txt": "plain",
  });
  assert.equal(trial.remarks.length, 3);
});

test("a stateful engine gets one turn at a time, and no turn takes the last one's output file", async (context) => {
  const script = `
    result() { printf '{"exit_code":0,"session_id":"next","final_message":"%s"}' "$1"; }
    case "$(cat "$0")" in *'"session_id":"next"'*) result "stdout $1" ;; *) result "file $1" > out/result.json ;; esac`;
  const fields = {
    command: "sh",
    args: ["-c", script, ref("input_file"), ref("prompt")],
    output_file: "out/result.json",
  };
  const engine = local(fields, { conversation_mode: "stateful", response_format: "session_result" });
  const { trial } = await evaluate(await withEngine(context, engine, { one: turns("A", "B") }));
  assert.deepEqual(
    trial.turn_results.map(({ response }) => response),
    ["file A", "stdout B"],
  );
});

test("each way of going wrong is an error that says why", async (context) => {
  const box = await evaluator(context);
  const asResult = { response_format: "session_result" };
  for (const [engine, pattern, one] of [
    [inlineEngine("echo first >&2; echo broke >&2; exit 3"), /exited with 3: broke/],
    [inlineEngine("echo broke >&2; exit 3", asResult), /exited with 3: broke/],
    [returning({ exit_code: 4, stderr: "gave up" }), /exited with 4: gave up/],
    [inlineEngine("echo Starting...", asResult), /no JSON object with an `exit_code`, but: Starting/],
    [returning({ exit_code: 0 }, { conversation_mode: "stateful" }), /gave no `session_id`/],
    [local({ command: "no-such-agent" }), /cannot be started.*no-such-agent/],
    [inlineEngine("sleep 600", { timeout_seconds: 1 }), /timed out/],
    [inlineEngine("yes"), /wrote over/],
    [
      local({ command: "echo", args: [ref("prompt")] }),
      /over 128 KiB/,
      { input: { prompt: "x".repeat(140_000) } },
    ],
  ]) {
    const { trial } = await assertErrs(writeSuite(box, { engine, cases: { one } }), pattern);
    assert.equal(trial.hone.fatal, undefined);
  }
  await assertFatal(
    writeSuite(box, { engine: inlineEngine("echo 'Error: 401 Unauthorized' >&2; exit 1") }),
    /no valid login/,
  );
});

/** An evaluator whose engine is a server that gives `answer(request)`: a status, or a result. */
async function overHttp(
  context,
  http,
  answer = () => ({ exit_code: 0, final_message: "Served." }),
  cases = undefined,
) {
  const box = await evaluator(context);
  box.requests = [];
  const server = createServer(async (request, response) => {
    box.requests.push({ url: request.url, headers: request.headers, body: await buffer(request) });
    const value = answer(request);
    if (typeof value === "number") response.writeHead(value, { location: "/elsewhere" }).end("refused");
    else if (value) response.end(JSON.stringify(value));
  });
  box.url = `http://${await listen(context, server)}`;
  const custom = { transport: "http", timeout_seconds: 2, http: { url: `${box.url}/run`, ...http } };
  return writeSuite(box, { engine: { name: "served", custom }, cases });
}

test("over HTTP the body is the input, or else the template's JSON", async (context) => {
  const plain = await overHttp(context, {});
  assert.equal((await evaluate(plain)).trial.response, "Served.");
  assert.deepEqual(JSON.parse(plain.requests[0].body).messages, [{ role: "user", content: "Go" }]);

  const request_body = {
    said: [`"${ref("prompt")}"`],
    all: ref("messages"),
    text: ref("messages_json"),
    count: 1,
  };
  const shaped = await overHttp(context, { request_body, headers: { "X-Case": ref("case_id") } });
  await evaluate(shaped);
  const [{ headers, body }] = shaped.requests;
  const messages = [{ role: "user", content: "Go" }];
  assert.deepEqual(JSON.parse(body), {
    said: ['"Go"'],
    all: messages,
    text: JSON.stringify(messages),
    count: 1,
  });
  assert.deepEqual([headers["x-case"], headers["content-type"]], ["one", "application/json"]);
});

test("files go as a form, and one that is required must be there", async (context) => {
  const files = [{ path: "data/é.csv" }, { path: "absent", required: false }];
  const box = await overHttp(context, { files }, undefined, {
    one: { context: { files: { "data/é.csv": "a,b\r\n" } } },
  });
  await evaluate(box);
  const [{ headers, body }] = box.requests;
  const form = await new Response(body, { headers: { "content-type": headers["content-type"] } }).formData();
  assert.equal(JSON.parse(form.get("payload")).case_id, "one");
  assert.deepEqual(
    [form.getAll("files").length, form.get("files").name, await form.get("files").text()],
    [1, "data/é.csv", "a,b\r\n"],
  );
  await assertErrs(await overHttp(context, { files }), /cannot be sent `data\/é.csv`/);
});

test("an artifact is fetched only from the engine's own server", async (context) => {
  const other = await overHttp(context, {});
  const files = [
    { name: "own", url: "/files/1" },
    { name: "other", url: other.url },
  ];
  const box = await overHttp(context, {}, ({ url }) =>
    url === "/run" ? { exit_code: 0, artifacts: { files } } : "bytes",
  );
  const { trial } = await evaluate(box);
  assert.deepEqual([box.list(`${trial.folder}/outputs/agent/run`), other.requests], [["own"], []]);
});

test("a key is posted only to an address that the user has named", async (context) => {
  const box = await overHttp(context, { headers: { Authorization: `Bearer ${ref("api_key")}` } });
  const flags = ["--api-key", "the-users-own-key"];
  box.write({ "tables/.env": `ENGINE_URL=${box.url}\n` });
  await assertFatal(box, /only the suite names/, flags);
  assert.deepEqual(box.requests, []);
  await evaluate(box, [...flags, "--env", "ENGINE_URL"], { env: { ENGINE_URL: box.url } });
  assert.equal(box.requests[0].headers.authorization, "Bearer the-users-own-key");
});

test("a refusal, a redirect and a silent server are errors", async (context) => {
  await assertFatal(await overHttp(context, {}, () => 401), /no valid login or key/);
  await assertErrs(await overHttp(context, {}, () => 500), /answered 500: refused/);
  const redirected = await overHttp(context, {}, () => 307);
  await assertErrs(redirected, /answered 307/);
  assert.equal(redirected.requests.length, 1);
  const { trial } = await assertErrs(await overHttp(context, {}, () => null), /timed out/);
  assert.equal(trial.hone.exit_code, 124);
});
