// The adapters on scripts that play an agent, for what the real ones cannot be made to do on demand.
// tests/real/agents.test.mjs and logins.test.mjs run the real ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluator } from "../harness/evaluating.mjs";
import { sleeper } from "../harness/running.mjs";
import { assertErrs, assertFatal, evaluate, turns, writeSuite } from "../harness/trials.mjs";

const programs = {
  claude_code: "claude",
  codex: "codex",
  opencode: "opencode",
  qwen_code: "qwen",
  qodercli: "qodercli",
};

const printing = (...events) =>
  `cat <<'END'\n${events.map((event) => JSON.stringify(event)).join("\n")}\nEND\n`;

/** An evaluator on whose PATH the engine's program is `script`. */
async function playing(context, name, script, { engine, ...suite } = {}) {
  const box = await evaluator(context);
  box.script(
    `../bin/${programs[name]}`,
    `case $1 in --version) echo "agent 1.2.3"; exit ;; sandbox) exit ;; esac\n${script}`,
  );
  box.env.PATH = `${box.path("../bin")}:/usr/bin:/bin`;
  const model = name === "opencode" ? { provider: "openai", name: "small" } : undefined;
  return writeSuite(box, { engine: { name, model, ...engine }, ...suite });
}

const said = (text, more) => ({ type: "assistant", message: { content: [{ type: "text", text }] }, ...more });
const usage = (input_tokens, output_tokens) => ({ input_tokens, output_tokens });
const result = (more) => ({
  is_error: false,
  usage: usage(9, 1),
  session_id: "first",
  type: "result",
  ...more,
});
const item = (fields) => ({ type: "item.completed", item: fields });
const codexDone = { type: "turn.completed", usage: usage(9, 1) };

/** A script that answers with what this shell text expands to. */
const answering = (text) => `printf '{"type":"result","result":"%s","session_id":"first"}\\n' "${text}"`;

test("a stream with no closing event is an error, whatever the exit status", async (context) => {
  for (const [name, event] of [
    ["claude_code", said("Half")],
    ["qwen_code", said("Half")],
    ["codex", item({ type: "agent_message", text: "Half" })],
    ["opencode", { type: "step_finish", part: { reason: "tool-calls" } }],
  ]) {
    await assertErrs(
      await playing(context, name, printing(event)),
      /exited with 0 before its answer was whole/,
    );
  }
});

test("stray lines, unknown events and a last line with no end are taken in stride", async (context) => {
  const odd = [
    { type: "system", subtype: "hook_started" },
    { type: "assistant", message: 3 },
    [],
    { type: "new" },
  ];
  const script = `echo Updating...\n${printing(...odd, said("Whole."))}printf '%s' '${JSON.stringify(result())}'`;
  assert.equal((await evaluate(await playing(context, "claude_code", script))).trial.response, "Whole.");
});

test("a failure that calls itself a success is an error", async (context) => {
  const failure = result({ subtype: "success", is_error: true, result: "API Error: 529 Overloaded" });
  const { trial } = await assertErrs(await playing(context, "claude_code", printing(failure)), /Overloaded/);
  assert.equal(trial.hone.fatal, undefined);
  await assertFatal(
    await playing(context, "qwen_code", printing(said("[API Error: 401 No]"), result())),
    /no valid login/,
  );
});

test("a notice of a limit is fatal, and an answer about one is not", async (context) => {
  const notice = said("You've hit your usage limit.");
  await assertFatal(
    await playing(context, "claude_code", printing(notice, result({ usage: usage(0, 0) }))),
    /usage limit/,
  );
  await evaluate(await playing(context, "claude_code", printing(notice, result())));
});

test("an agent that would go on retrying is stopped", async (context) => {
  const retry = (error_status) => ({ type: "system", subtype: "api_retry", error_status });
  const waiting = { type: "error", message: "Reconnecting... waiting for network" };
  const logged = 'level=ERROR message="stream error" error.error="AI_APICallError: Insufficient Balance"';
  for (const [name, script, check, pattern] of [
    ["claude_code", printing(retry(401), retry(401)), assertFatal, /no valid login/],
    ["claude_code", printing(...Array(6).fill(retry(429))), assertErrs, /stopped: status 429/],
    ["codex", printing(...Array(6).fill(waiting)), assertErrs, /waiting for network/],
    ["opencode", `for try in 1 2; do echo '${logged}' >&2; done\n`, assertFatal, /spending/],
  ]) {
    const sleep = sleeper();
    await check(await playing(context, name, `${script}${sleep.command}`), pattern);
    await sleep.numbers(0);
  }
});

test("a refusal that an agent recovers from is no error", async (context) => {
  const refusal = { type: "system", subtype: "api_retry", error_status: 401 };
  await evaluate(
    await playing(context, "claude_code", printing(refusal, said("One."), refusal, said("Two."), result())),
  );
  const events = [
    item({ type: "error", message: "Model metadata for `m` not found." }),
    { type: "error", message: "Reconnecting... 1/5" },
  ];
  await evaluate(await playing(context, "codex", printing(...events, codexDone)));
});

test("a hung agent, a flood and an endless line are contained", async (context) => {
  const cases = { one: { constraints: { timeout_seconds: 1 } } };
  await assertErrs(await playing(context, "codex", "sleep 600", { cases }), /timed out/);
  const engine = { kwargs: { max_jsonl_output_bytes: "100000" } };
  await assertErrs(await playing(context, "codex", "yes", { engine }), /wrote over 100.0 kB/);
  await assertErrs(await playing(context, "codex", "yes | tr -d '\\n'"), /cannot be followed/);
});

test("a skill that Claude Code did not load is an error", async (context) => {
  const start = { type: "system", subtype: "init", skills: ["other"] };
  await assertErrs(
    await playing(context, "claude_code", printing(start, result())),
    /did not load the skill `tables`/,
  );
});

test("a sub-agent's words are not the answer, but its calls and tokens count", async (context) => {
  const call = { type: "tool_use", id: "1", name: "Bash", input: { command: "ls" } };
  const inner = { parent_tool_use_id: "0" };
  const modelUsage = {
    large: { inputTokens: 9, outputTokens: 1 },
    small: { inputTokens: 20, outputTokens: 2 },
  };
  const events = [
    said("Outer."),
    { type: "assistant", message: { content: [call] }, ...inner },
    said("Inner.", inner),
    result({ modelUsage }),
  ];
  const { trial } = await evaluate(await playing(context, "claude_code", printing(...events)));
  assert.deepEqual(
    [trial.response, trial.calls.length, trial.input_tokens, trial.output_tokens],
    ["Outer.", 1, 29, 3],
  );
});

test("an older Claude Code, whose totals are of one run, is counted right", async (context) => {
  const ending = (tokens, total_cost_usd) =>
    printing(
      result({
        usage: usage(tokens, 1),
        modelUsage: { large: { inputTokens: tokens, outputTokens: 1 } },
        total_cost_usd,
      }),
    );
  const script = `case "$*" in *--resume=first*) ${ending(30, 0.5)} ;; *) ${ending(10, 0.25)} ;; esac`;
  const { trial } = await evaluate(
    await playing(context, "claude_code", script, { cases: { one: turns("A", "B") } }),
  );
  assert.deepEqual([trial.input_tokens, trial.hone.agent.cost_usd], [40, 0.75]);
});

test("Codex has activated a skill only if it has read the instructions", async (context) => {
  for (const [command, aggregated_output, activated] of [
    ["sed -n 1,200p .agents/skills/tables/SKILL.md", "Align every column.\n", ["tables"]],
    ["ls .agents/skills/tables/SKILL.md", ".agents/skills/tables/SKILL.md\n", []],
    ["cat elsewhere/other/SKILL.md", "name: other\nAlign every column.\n", []],
  ]) {
    const events = [item({ id: "1", type: "command_execution", command, aggregated_output }), codexDone];
    assert.deepEqual(
      (await evaluate(await playing(context, "codex", printing(...events)))).trial.hone.activated,
      activated,
    );
  }
});

test("Codex does without its own sandbox if that cannot start inside ours, but not with no sandbox at all", async (context) => {
  const box = await playing(context, "codex", "");
  const message = `{"type":"item.completed","item":{"type":"agent_message","text":%s}}`;
  box.script(
    "../bin/codex",
    `case $1 in --version) echo 1.2.3; exit ;; sandbox) echo "bwrap: denied" >&2; exit 1 ;; esac
     printf '${message}\\n' "$(sed -n 's/^sandbox_mode = //p' ~/.codex/config.toml)"\n${printing(codexDone)}`,
  );
  assert.equal((await evaluate(box)).trial.response, "danger-full-access");
  assert.match(
    (await evaluate(box, ["--no-sandbox"], { status: 2 })).output,
    /bwrap: denied.*bypass_sandbox=true/s,
  );
});

test("an answer that OpenCode's model did not finish is an error", async (context) => {
  const events = [
    { type: "text", part: { text: "Half" } },
    { type: "step_finish", part: { reason: "length" } },
  ];
  await assertErrs(await playing(context, "opencode", printing(...events)), /cut off/);
});

test("a missing agent, or one of another version, is told before any trial", async (context) => {
  const box = await playing(context, "codex", "", { engine: { version: "9.9.9" } });
  const wrong = await evaluate(box, [], { status: 2 });
  assert.match(wrong.output, /at version 1.2.3, and the suite asks for 9.9.9.*@openai\/codex@9.9.9/s);
  const missing = await evaluate(writeSuite(box, { engine: { name: "qoder" } }), [], { status: 2 });
  assert.match(missing.output, /Qoder is not installed/);
  assert.deepEqual([wrong.trials, missing.trials], [[], []]);
});

test("the message comes on a stdin that ends, and a key is in no list of arguments", async (context) => {
  const script = answering("$(cat) $(cat /proc/[0-9]*/cmdline | grep -ac 'made-up-ke[y]') $PWD");
  const box = await playing(context, "claude_code", script);
  assert.equal((await evaluate(box)).trial.response, "Go 0 /workspace");
});

test("a suite that sets a proxy gets none of the user's keys, unless the user has the same one", async (context) => {
  const script = answering("$(echo $ANTHROPIC_API_KEY | cut -c-4) $ANTHROPIC_AUTH_TOKEN.");
  const environment = {
    type: "none",
    env: { HTTPS_PROXY: "http://127.0.0.1:1", APP_BASE_URL: "http://app" },
  };
  const box = await playing(context, "claude_code", script, { environment });
  const token = { ANTHROPIC_AUTH_TOKEN: "token" };
  assert.equal((await evaluate(box, [], { env: token })).trial.response, "none .");
  assert.equal(
    (await evaluate(box, [], { env: { ...token, HTTPS_PROXY: "http://127.0.0.1:1" } })).trial.response,
    "made token.",
  );
});

test("an agent on another provider gets that one's address, and no login", async (context) => {
  const box = await playing(
    context,
    "claude_code",
    answering("$ANTHROPIC_BASE_URL $ANTHROPIC_API_KEY $(ls -A ~/.claude)."),
  );
  box.write({ [`${box.home}/.claude/.credentials.json`]: "{}" });
  const { trial } = await evaluate(box, ["--provider", "ollama", "--model", "small"]);
  assert.equal(trial.response, `${box.model.url} none .`);
});

test("Qoder is said to be unverified, and its want of a login stops the run", async (context) => {
  const working = await playing(context, "qodercli", answering("$QODER_PERSONAL_ACCESS_TOKEN"));
  const run = await evaluate(working, [], { env: { QODER_PERSONAL_ACCESS_TOKEN: "short" } });
  assert.equal(run.trial.response, "short");
  assert.match(run.saved, /unverified/);
  const refusing = await playing(
    context,
    "qodercli",
    String.raw`printf '\033[31mNot logged in\033[0m\n' >&2; exit 1`,
  );
  await assertFatal(refusing, /whole: Not logged in\n.*QODER_PERSONAL_ACCESS_TOKEN/);
});
