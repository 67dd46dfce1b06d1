// Conversations, simulated users and MCP servers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { asking, evaluator, honeEngine, rules, saying } from "../harness/evaluating.mjs";
import { shell } from "../harness/running.mjs";
import { call, together } from "../harness/scripted-model.mjs";

const talk = (turns, fields = {}) => ({
  input: {
    turns: turns.map((turn) => ({ role: "user", ...(typeof turn === "string" ? { content: turn } : turn) })),
  },
  ...fields,
});
const onHone = { engine: honeEngine };
const parrot = ({ prompt }) => prompt;
const isForUser = ({ text }) => text.includes("You play the user");
const turnsOf = (box, id, field) => box.row(id).turn_results.map((turn) => turn[field]);

test("a capture carries a value into later turns", async (context) => {
  const box = await evaluator(context, parrot);
  const capture = [
    { variable: "n", pattern: "T-(\\d+)" },
    { variable: "who", jsonpath: "$.people[1]" },
  ];
  await box.grades(
    {
      "pass-both": talk([{ content: 'T-7 is {"people": ["a", "b"]}', capture }, "Close {{n}} for {{who}}"], {
        expect: { must_contain: ["Close 7 for b"], must_not_contain: ["T-7"] },
      }),
      "error-nothing": talk([{ content: "None", capture }, "Close {{n}}"]),
      "error-unknown": talk(["One", "Close {{n}}"]),
    },
    onHone,
  );
  assert.equal(box.model.requests[1].step, 1);
  assert.deepEqual(turnsOf(box, "error-nothing", "status"), ["error"]);
});

test("a missed condition fails the case, or leaves it to the judge", async (context) => {
  const box = await evaluator(context, parrot);
  const missed = (on_fail) => ({ content: "no", post_condition: { must_contain_any: ["yes"], on_fail } });
  const lenient = rules([{ exit_code: 0 }]);
  await box.grades(
    {
      "pass-met": talk([
        { content: "yes", post_condition: { must_contain_all: ["yes"], must_not_contain: ["no"] } },
        "b",
      ]),
      "fail-at-once": talk([missed(), "b"], lenient),
      "pass-skipping": talk(["a", missed("skip_remaining"), "c"], lenient),
      "fail-on-last-turn": talk(["a", missed("skip_remaining")], lenient),
      "fail-no-turn-completed": talk([missed("skip_remaining"), "b"], {
        expect: { must_not_contain: ["no"] },
      }),
      "fail-skipped-turn": talk(
        [missed("skip_remaining"), "b"],
        rules([{ tool_not_called_in_turn: { turn: 2, name: "x" } }]),
      ),
    },
    onHone,
  );
  assert.deepEqual(turnsOf(box, "pass-skipping", "status"), ["completed", "failed", "skipped"]);
  assert.deepEqual([box.row("pass-skipping").response, box.row("pass-skipping").turns], ["a", 2]);
});

test("rules can look at one turn", async (context) => {
  const box = await evaluator(context, ["first", shell("true"), "second"]);
  const two = (rule) => talk(["a", "b"], rules([rule]));
  await box.grades(
    {
      "pass-reply": two({ turn_response_contains: { turn: 1, contains_all: ["first"] } }),
      "fail-reply": two({ turn_response_contains: { turn: 2, contains_any: ["first"] } }),
      "fail-not": two({ turn_response_not_contains: { turn: 1, not_contains: ["first"] } }),
      "fail-no-such-turn": two({ turn_response_not_contains: { turn: 3, not_contains: ["first"] } }),
      "pass-tool": two({ tool_called_in_turn: { turn: 2, name: "run_command", args: { command: "true" } } }),
      "fail-tool": two({ tool_called_in_turn: { turn: 1, name: "run_command" } }),
      "pass-no-tool": two({ tool_not_called_in_turn: { turn: 1, name: "run_command" } }),
    },
    onHone,
  );
  assert.equal(box.row("pass-tool").input_tokens, 300);
});

test("a simulated user writes a turn, or talks on until satisfied", async (context) => {
  const box = await evaluator(context, (request) => {
    if (!isForUser(request)) return `Re: ${request.prompt}`;
    return request.text.includes("Re: More") && request.text.includes("easily pleased") ? "[DONE]" : "More";
  });
  await box.grades(
    {
      "pass-respond": talk(["Hi", { respond: "Ask again" }], { user_simulator: { scenario: "curt" } }),
      "pass-free": asking("Hi", { user_simulator: { scenario: "easily pleased" } }),
      "error-endless": asking("Hi", {
        user_simulator: { scenario: "never pleased" },
        constraints: { max_turns: 3 },
      }),
    },
    { ...onHone, user_simulator: { provider: "anthropic", protocol: "anthropic", model: "user" } },
  );
  for (const id of ["pass-respond", "pass-free"]) {
    assert.deepEqual(turnsOf(box, id, "content"), ["Hi", "More"]);
    assert.deepEqual(turnsOf(box, id, "source"), ["fixed", "simulated"]);
  }
  assert.match(box.model.requests.find(isForUser).text, /curt.*Re: Hi.*Ask again/s);
  assert.ok(box.model.requests.every((request) => (request.protocol === "anthropic") === isForUser(request)));
  assert.equal(box.row("error-endless").turns, 3);
});

test("an engine that cannot resume gets all turns at once, and says so", async (context) => {
  const box = await evaluator(context);
  const { stderr } = await box.grades({
    "pass-batch": talk(["echo a", "echo b"], { expect: { must_contain: ["a\nb"] } }),
    "error-simulated": asking("true", { user_simulator: { scenario: "any" } }),
  });
  assert.match(stderr, /turns are sent at once/);
});

test("a turn has its own timeout", async (context) => {
  const box = await evaluator(context, ["a", { hang: true }]);
  await box.grades({ "error-slow": talk(["a", { content: "b", timeout_seconds: 1 }]) }, onHone);
  assert.match(box.row("error-slow").error, /timed out/);
});

test("hone serves mocks, which a case may replace", async (context) => {
  const box = await evaluator(context, [
    together(call("mcp__tickets__open", { title: "", who: { names: ["Kim"] } }), call("mcp__tickets__count")),
    ({ toolResults }) => toolResults.join(" "),
  ]);
  box.write({
    "tables/evals/tickets.yaml": `tool_responses:
      open: { default: { title: "{{params.title | default: 'none'}}", by: "{{ params.who.names.0 }}" } }
      count: 7`,
    "tables/evals/down.yaml": "tool_responses: { open: closed, count: zero }",
  });
  const mcp = (file) => ({
    servers: [{ name: "tickets", mode: "mocked", config_ref: `evals/${file}.yaml` }],
  });
  await box.grades(
    {
      "pass-suite": {
        ...saying("Go", '{"title":"none","by":"Kim"} 7'),
        ...rules([{ tool_called: { name: "tickets::open" } }]),
      },
      "pass-own": { ...saying("Go", "closed zero"), mcp: mcp("down") },
    },
    { ...onHone, mcp: mcp("tickets") },
  );
});

test("the mocked file system stays in the workspace, even with no sandbox", async (context) => {
  const use = (tool, input) => call(`mcp__filesystem__${tool}`, input);
  const box = await evaluator(context);
  box.write({ "outside/kept.txt": "private" });
  box.model.script = [
    shell(`ln -s ${box.path("outside")} out; ln -s ${box.path("outside/new.txt")} dangling`),
    use("write_file", { path: "d/f", content: "hello" }),
    together(
      use("read_file", { path: "d/f" }),
      use("list_directory", { path: "d" }),
      use("read_file", { path: "out/kept.txt" }),
      use("read_file", { path: box.path("outside/kept.txt") }),
      use("write_file", { path: "dangling", content: "x" }),
    ),
    "Done.",
  ];
  const mcp = { servers: [{ name: "filesystem", mode: "mocked" }] };
  await box.grades({ "pass-it": asking("Go", { expect: { files_exist: ["d/f"] } }) }, { ...onHone, mcp }, [
    "--no-sandbox",
  ]);
  const [read, listed, ...refused] = box.sent.toolResults.slice(2);
  assert.deepEqual([read, listed.trim()], ["hello", "f"]);
  for (const result of refused) assert.match(result, /outside the workspace/);
  assert.deepEqual(box.list("outside"), ["kept.txt"]);
});

test("a real server gets its own file and the variables that were granted, and is in the fingerprint", async (context) => {
  const box = await evaluator(context, [call("mcp__real__where"), ({ toolResults }) => toolResults[0]]);
  const server = (word) => `
    import { createInterface } from "node:readline";
    const results = {
      initialize: { protocolVersion: "2024-11-05", capabilities: { tools: {} }, serverInfo: { name: "real", version: "1" } },
      "tools/list": { tools: [{ name: "where", inputSchema: { type: "object" } }] },
      "tools/call": { content: [{ type: "text", text: "${word} " + process.env.REGION + " " + process.argv[2] }] },
    };
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, method } = JSON.parse(line);
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
    }`;
  box.write({
    "tables/evals/server.mjs": server("in"),
    "tables/evals/real.yaml": "command: node\nargs: [evals/server.mjs, $REGION]\nrequired_env: [REGION]\n",
  });
  const mcp = { servers: [{ name: "real", mode: "real", config_ref: "evals/real.yaml" }] };
  box.suite({ a: saying("Go", "in north north") }, { ...onHone, mcp });
  const env = { REGION: "north" };
  assert.match((await box.evaluate([], { env, status: 2 })).stderr, /pass --env REGION/);
  await box.evaluate(["--env", "REGION"], { env });
  box.write({ "tables/evals/server.mjs": server("at") });
  await box.evaluate(["--env", "REGION", "--reuse"], { env, status: 1 });
});
