// Finding, validating, listing and importing suites.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  asking,
  criteria,
  evaluator,
  isForJudge,
  judgement,
  rules,
  saying,
  shellEngine,
} from "../harness/evaluating.mjs";
import { activate, shell, withoutNamespaces } from "../harness/running.mjs";
import { skillText } from "../harness/sandbox.mjs";

const fine = saying("Go", "Done");
const findings = (box, status) =>
  box.hone(["eval", "validate", "tables", "--json"], { status }).json.checked[0].findings;
const said = (box, status) =>
  findings(box, status)
    .map(({ message, hint }) => `${message}; ${hint}`)
    .join("\n");
const turns = (...list) => ({ input: { turns: list }, expect: fine.expect });
const onTables = (box, evals) => box.write({ "tables/evals/evals.json": JSON.stringify(evals) });

test("a fault in a case is an error that says what is wrong", async (context) => {
  const box = await evaluator(context);
  const script = { type: "script", script_path: "evals/agent.sh" };
  const faults = [
    [{ expect: { must_contian: ["a"] } }, /unknown key `must_contian`; did you mean `must_contain`/],
    [{ expects: {} }, /did you mean `expect`/],
    [{ must_contain: ["a"] }, /belongs under `expect`/],
    [{ input: { prompt: "a", expect: {} } }, /`expect` has no effect here/],
    [{ expect: { must_contain: "a" } }, /expected a list/],
    [{ expect: { must_contain: [{ a: "b" }] } }, /put it in quotes/],
    [{ expect: { golden_file: "agent.sh" } }, /write `evals\/agent.sh`/],
    [{ input: {} }, /either `prompt` or `turns`/],
    [{ input: { prompt: "a", turns: [{ content: "b" }] } }, /either `prompt` or `turns`/],
    [turns({ role: "assistant", content: "a" }), /`assistant` is not allowed/],
    [turns({ respond: "a" }), /needs a `user_simulator.scenario`/],
    [turns({ content: "a", capture: [{ variable: "v", pattern: "(a)(b)" }] }), /which part/],
    [{ ...turns({ content: "a" }, { content: "b" }), constraints: { max_turns: 1 } }, /`max_turns` is 1/],
    [rules([{}]), /no matcher/],
    [rules([{ output_contains: {} }]), /nothing to look for/],
    [rules([{ output_contains: { none: ["a"] } }]), /unknown key `none`/],
    [rules([{ output_matches: { all: ["("] } }]), /invalid pattern/],
    [criteria([]), /needs `criteria`/],
    [criteria(["a"], { pass_threshold: 70 }), /at most 1/],
    [{ judge: script, judges: [{ id: "a", ...script }] }, /both `judge` and `judges`/],
    [{ judges: [script] }, /needs an `id`/],
    [
      {
        judges: [
          { id: "a", ...script },
          { id: "a", ...script },
        ],
      },
      /two judges/,
    ],
    [{ mcp: { servers: [{ name: "a", mode: "real", command: "b" }] } }, /only mocked/],
    [{ mcp: { servers: [{ name: "a", mode: "mocked" }] } }, /`tool_responses`/],
    [{ id: "B" }, /two cases have the id/],
  ];
  for (const [fields, pattern] of faults)
    assert.match(said(box.suite({ a: { ...fine, ...fields }, b: fine }), 1), pattern);
  assert.deepEqual(box.model.visits, []);
});

test("a fault in eval.yaml is too", async (context) => {
  const box = await evaluator(context);
  const faults = [
    [{ schema_version: "v1" }, /v1alpha1/],
    [{ environment: undefined }, /`environment` is missing/],
    [{ environment: { type: "docker" } }, /needs an `image`/],
    [{ environment: { type: "docker", image: "a", workspace_mount: "w" } }, /absolute/],
    [{ environment: { type: "none", network_policy: "deny_all" } }, /needs the environment docker/],
    [
      { environment: { type: "docker", image: "a", network_policy: "allow_declared" } },
      /needs the environment opensandbox/,
    ],
    [
      {
        environment: {
          type: "opensandbox",
          image: "a",
          network_policy: "allow_declared",
          allowed_egress: ["a/b"],
        },
      },
      /host names/,
    ],
    [{ engine: { name: "claude-cod" } }, /did you mean `claude_code`/],
    [{ engine: shellEngine({ conversation_mode: "stateful" }) }, /cannot answer in text/],
    [{ skills: [{ source: "local_path", path: ".", include: ["none"] }] }, /leave no file/],
    [{ casesFields: { files: [] } }, /no case files/],
    [{ casesFields: { files: ["evals/cases/*.yaml"] } }, /there is no file/],
    [{ casesFields: { retry_policy: { max_retries: 11 } } }, /at most 10/],
    [{ casesFields: { defaults: rules([{ exit_code: 0 }]) } }, /`judge` has no effect here/],
    [{ expect: fine.expect }, /`expect` has no effect here/],
    [{ schema_version: undefined, scenarios: [] }, /dotnet\/skills/],
  ];
  for (const [fields, pattern] of faults) assert.match(said(box.suite({ a: fine }, fields), 1), pattern);
});

test("text that YAML takes for a comment cannot become a check that always passes", async (context) => {
  const box = await evaluator(context);
  box.suite({ a: "input:\n  prompt: Go\nexpect:\n  must_contain:\n    - ## Summary\n" });
  const [{ line, hint }] = findings(box, 1);
  assert.equal(line, 5);
  assert.match(hint, /in quotes/);
});

test("what is only doubtful is a warning", async (context) => {
  const box = await evaluator(context);
  const doubts = [
    [fine, { metadata: {} }, /unknown key `metadata`, which is ignored/],
    [fine, { engine: { name: "hone", version: "latest" } }, /no exact version/],
    [asking("Go", { expect: { exit_code: 0 } }), {}, /checks nothing/],
    [{ ...fine, judge: { criteria: ["a"] } }, {}, /no `type`, so it is ignored/],
    [
      { ...fine, ...rules([{ exit_code: 0, files_exist: ["a"] }]) },
      {},
      /only `exit_code` of this entry counts/,
    ],
    [turns({ content: "a" }, { content: "{{ticket}}" }), {}, /no earlier turn has captured/],
  ];
  for (const [subject, fields, pattern] of doubts)
    assert.match(said(box.suite({ a: subject }, fields), 0), pattern);
});

test("a file that is empty, UTF-16, not YAML or repeats a key is refused by name", async (context) => {
  const box = await evaluator(context);
  const files = [
    ["", /expected `key: value` lines/],
    [Buffer.from("\uFEFFinput: {}", "utf16le"), /UTF-16/],
    ["input:\n\tprompt: a", /tab/i],
    ["input: { prompt: a }\nexpect: {}\nexpect: {}", /set twice/],
    ["input: { prompt: a }\n---\ninput: { prompt: b }", /document/],
  ];
  for (const [content, pattern] of files) {
    box.suite({ a: fine }).write({ "tables/evals/cases/a.yaml": content });
    assert.match(said(box, 1), pattern);
    assert.match(findings(box, 1)[0].path, /a\.yaml$/);
  }
});

test("a suite is found from its skill, its file or a folder inside, and validate takes several", async (context) => {
  const box = await evaluator(context);
  box.suite({ a: { ...fine, title: "First", tag: "smoke" } });
  for (const [words, cwd] of [
    [["tables/evals/eval.yaml"]],
    [["tables/SKILL.md"]],
    [[], "tables/references"],
    [[]],
  ]) {
    const { cases } = box.hone(["eval", "list-cases", ...words, "--json"], { cwd, status: 0 }).json;
    assert.deepEqual(cases, [{ id: "a", title: "First", tag: "smoke", prompt: "Go" }]);
  }
  box.write({ "charts/SKILL.md": skillText("charts") }).suite({ b: fine }, { skill: "charts" });
  assert.equal(box.hone(["eval", "validate", "--json"], { status: 0 }).json.checked.length, 2);
  assert.match(box.hone(["eval", "list-cases"], { status: 2 }).stderr, /2 suites/);
});

test("validate --skill checks the skill itself", async (context) => {
  const box = await evaluator(context);
  box.write({ "tables/SKILL.md": skillText("tables", { body: "See [the guide](references/gone.md).\n" }) });
  assert.match(box.hone(["eval", "validate", "--skill", "tables"], { status: 1 }).stdout, /gone\.md/);
});

test("a machine with no sandbox is told so before anything is written", async (context) => {
  const box = await evaluator(context);
  const { stderr } = await box.suite({ a: fine }).evaluate([], { launcher: withoutNamespaces, status: 2 });
  assert.match(stderr, /--no-sandbox/);
  assert.ok(!box.exists("tables-workspace"));
});

test("each dialect of evals.json runs as it is", async (context) => {
  const box = await evaluator(context, (request) =>
    isForJudge(request) ? judgement(true) : [activate(), "Done."][request.step],
  );
  const dialects = [
    [
      {
        skill_name: "tables",
        evals: [{ id: 3, prompt: "Ask", expected_output: "Model", expectations: ["Right"] }],
      },
      "case-3",
    ],
    [
      {
        evals: [
          { id: "x", prompt: "Ask", expected_output: "Model", assertions: [{ id: "1.1", text: "Right" }] },
        ],
      },
      "x",
    ],
    [
      [{ question: "Ask", ground_truth: "Model", expected_behavior: ["Right"], expected_skill: "tables" }],
      "case-1",
    ],
    [{ cases: [{ id: "", task: "Ask", expected_output: "Model", assertions: "Right" }] }, "case-1"],
  ];
  for (const [evals, id] of dialects) {
    await onTables(box, evals).evaluate(["--engine", "hone", "--auto"]);
    assert.deepEqual(box.statuses(), { [id]: "PASS" });
    assert.match(box.sent.prompt, /\nAsk\n.*looks like\nModel\n.*criterion-1: Right\n/s);
  }
  await onTables(box, [{ question: "Ask", expected_skill: null }]).evaluate(["--engine", "hone"], {
    status: 1,
  });
});

test("an assertion is a rule only if its meaning is certain", async (context) => {
  const box = await evaluator(context, (request) => (isForJudge(request) ? judgement(true, true) : "Done."));
  const assertions = [
    { type: "contains_phrase", phrase: "Done" },
    { type: "not_contains_pattern", pattern: "\\d+" },
    { type: "output_not_contains", value: "sorry" },
    { type: "contains_any", value: ["Done", "Made"] },
  ];
  await onTables(box, [{ prompt: "Ask", assertions }]).evaluate(["--engine", "hone"]);
  assert.deepEqual(
    box.row("case-1").judge_results.map(({ type, result }) => [type, result.summary.passed]),
    [
      ["rule_based", 2],
      ["agent_judge", 2],
    ],
  );
  assert.match(box.sent.prompt, /criterion-1: .*output_not_contains/);
});

test("import writes a suite that means the same, and replaces nothing", async (context) => {
  const box = await evaluator(context, (request) =>
    isForJudge(request)
      ? judgement(true)
      : [shell("cat evals/files/in.csv; ls -A evals"), "Done."][request.step],
  );
  box.write({ "tables/evals/files/in.csv": "a,b\n" });
  onTables(box, {
    evals: [
      { id: 1, prompt: "no: # 表\n  two\n", files: ["evals/files/in.csv"], assertions: ["007"] },
      { id: "1", prompt: "yes", expectations: ["- a"] },
    ],
  });
  const fingerprints = async () => {
    await box.evaluate(["--engine", "hone"]);
    return box.report().case_results.map(({ case_id, hone }) => [case_id, hone.fingerprint]);
  };
  const direct = await fingerprints();
  assert.match(box.model.requests[1].toolResults[0], /^a,b\nfiles\s*$/);
  box.hone(["eval", "import", "tables/evals/evals.json"], { status: 0 });
  assert.ok(box.exists("tables/evals/cases/case-1.yaml"));
  assert.deepEqual(await fingerprints(), direct);
  assert.equal(box.report().hone.run.suite_file, "evals/eval.yaml");

  box.write({ "tables/evals/eval.yaml": "# Edited\n" });
  assert.match(
    box.hone(["eval", "import", "tables/evals/evals.json"], { status: 2 }).stderr,
    /already exists/,
  );
  assert.equal(box.read("tables/evals/eval.yaml"), "# Edited\n");
});

test("an evals.json that cannot be used says why", async (context) => {
  const box = await evaluator(context);
  for (const [evals, pattern] of [
    [[], /no cases/],
    [["Ask"], /in the case `case-1`: there is no `prompt`/],
    [[{ prompt: "a", expected_output: "b", asertions: ["c"] }], /did you mean `assertions`/],
    [[{ prompt: "a", files: ["gone.csv"] }], /there is no file `gone.csv`/],
    [[{ prompt: "a", files: ["evals"] }], /answers/],
    [[{ prompt: "a", files: ["../../x"] }], /outside/],
  ])
    assert.match(said(onTables(box, evals), 1), pattern);
});
