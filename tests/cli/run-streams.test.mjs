// stdin, stdout, a terminal and --json.
import assert from "node:assert/strict";
import { test } from "node:test";
import { activate, runner, shell } from "../harness/running.mjs";
import { eventually, program } from "../harness/sandbox.mjs";

test("the prompt may come on stdin", async (context) => {
  const box = await runner(context);
  for (const flags of [[], ["-p", "-"]]) {
    await box.finish(["run", "./tables", ...flags], { input: "\uFEFF  one\r\n表\r\n" });
    assert.equal(box.sent.prompt, "  one\r\n表");
  }
});

test("a prompt that is empty, huge or not UTF-8 is refused", async (context) => {
  const box = await runner(context);
  for (const [input, reason] of [
    ["", /there is no prompt/],
    ["\uFEFF \r\n", /there is no prompt/],
    [Buffer.from("\uFEFFtext\r\n", "utf16le"), /stdin is UTF-16/],
    [Buffer.from("café", "latin1"), /stdin is not UTF-8/],
    ["a".repeat(8_000_001), /over the limit of 8/],
  ]) {
    assert.match((await box.finish(["run", "./tables"], { input, status: 2 })).stderr, reason);
  }
  assert.match((await box.finish(["run", "./tables", "-p", " "], { status: 2 })).stderr, /no prompt/);
  const launcher = ["sh", "-c", `exec "$0" "$@" "$(printf 'caf\\351')"`, program];
  assert.match((await box.finish(["run", "./tables", "-p"], { launcher, status: 2 })).stderr, /not UTF-8/);
  const closing = ["sh", "-c", 'exec "$0" "$@" <&-', program];
  assert.match((await box.finish(["run", "./tables"], { launcher: closing, status: 2 })).stderr, /no prompt/);
  assert.deepEqual(box.model.visits, []);
});

test("stdin is not waited for when there is a prompt, and what it holds is not dropped in silence", async (context) => {
  const box = await runner(context);
  await box.ask([], { input: null });
  const launcher = ["sh", "-c", 'exec "$0" "$@" <tables/references/guide.md', program];
  assert.match((await box.ask([], { launcher })).stderr, /stdin was not read/);
  const file = ["run", "tables", "references/guide.md"];
  assert.match((await box.finish(file, { launcher })).stderr, /stdin was not read; `-p -`/);
  await box.finish([...file, "-p", "-"], { input: "More." });
  assert.equal(box.sent.prompt, "More.");
});

test("the answer is shown as it comes, and Ctrl-C ends the wait", async (context) => {
  const box = await runner(context, [{ text: "So far", hang: true }]);
  const run = box.launch(["run", "./tables", "-p", "Go"]);
  await eventually(() => run.stdout === "So far", "the first words");
  run.child.kill("SIGINT");
  assert.equal((await run.ended).status, 130);
  assert.deepEqual(box.list("../tmp"), []);
});

test("a closed stdout ends the run quietly", async (context) => {
  const box = await runner(context);
  for (const step of [{ text: "Never ending", hang: true }, shell("touch ran")]) {
    box.model.script = [step];
    const run = box.launch(["run", "./tables", "-m", "scripted", "--workdir", "out"], { input: null });
    run.child.stdout.destroy().on("close", () => run.child.stdin.end("Go"));
    const { status, stderr } = await run.ended;
    assert.deepEqual([status, stderr, box.list("out")], [0, "", []]);
  }
});

test("nothing that a model, a command or a server says can drive the terminal", async (context) => {
  const escapes = "\x1B]52;c;eA==\x07 \x1B[2J \x9B1m \b\r";
  const isSafe = (text) => !/[^\P{Cc}\n]/u.test(text);
  const box = await runner(context, [
    shell(`echo '${escapes}end'; exit 1`),
    { calls: [{ name: escapes, input: {} }] },
    { text: escapes, error: escapes },
  ]);
  for (const flags of [[], ["--json"]]) {
    const { stdout, stderr } = await box.fails(flags, /\[2J/);
    assert.match(stdout, /\[2J/);
    assert.ok(isSafe(stdout + stderr), JSON.stringify(stdout + stderr));
  }
});

test("--json gives the transcript, and nothing else goes to stdout", async (context) => {
  const box = await runner(context, [activate(), { text: "First.", ...shell("echo hi") }, "Done."]);
  const { transcript, usage, ...rest } = (await box.ask(["--json", "-m", "scripted"])).json;
  const model = "ollama/scripted";
  assert.deepEqual(rest, { ok: true, answer: "Done.", model, activated: ["tables"], workdir: null });
  assert.equal(usage.inputTokens, 300);
  assert.deepEqual(transcript[0], { role: "user", turn: 1, content: "Go" });
  const id = "call_1_0";
  assert.deepEqual(transcript.slice(3), [
    { role: "activation", turn: 1, skill: "tables" },
    { role: "assistant", turn: 1, content: "First." },
    { role: "tool_call", turn: 1, tool_call: { id, name: "run_command", arguments: { command: "echo hi" } } },
    { role: "tool_result", turn: 1, tool_result: { call_id: id, status: "success", content: "hi\n" } },
    { role: "assistant", turn: 1, content: "Done." },
  ]);
});

test("--json keeps the transcript after a failure", async (context) => {
  const box = await runner(context, [activate(), { status: 401 }]);
  const { json } = await box.fails(["--json"], /401/);
  assert.deepEqual([json.ok, json.code, json.hint], [false, "UNREACHABLE", "set OLLAMA_API_KEY"]);
  assert.deepEqual(json.transcript.at(-1), { role: "error", turn: 1, content: json.error });
  assert.deepEqual(json.activated, ["tables"]);
  assert.equal((await box.fails(["--json"], /absent/, { source: "./absent" })).json.code, "NOT_FOUND");
});

const converse = (box, flags = "") => box.terminal(`hone run ./tables --color never ${flags}`);
const said = (box) => box.sent.messages.filter(({ role }) => role === "user").map(({ text }) => text);

test("on a terminal it is a conversation, which remembers words and files", async (context) => {
  const script = [shell("echo kept >~/note"), "First.", shell("cat ~/note"), "Second."];
  const box = await runner(context, script);
  const terminal = converse(box);
  await terminal.answer(/> $/, "one\n");
  await terminal.answer(/First\.\s+> $/, "two\nlines\n");
  await terminal.answer(/Second\.\s+> $/, "\x04");
  assert.equal(await terminal.exited, 0);
  assert.deepEqual(said(box), ["one", "two\nlines"]);
  assert.equal(box.sent.toolResults.at(-1), "kept\n");
});

test("a conversation outlives a failure, and exits as its last request did", async (context) => {
  const box = await runner(context, ({ prompt }) => (prompt.endsWith("good") ? "Fine." : { status: 400 }));
  const terminal = converse(box);
  await terminal.answer(/> $/, "bad\n");
  await terminal.answer(/answered 400.*\s+> $/, "good\n");
  await terminal.answer(/Fine\.\s+> $/, "bad\n\x04");
  assert.equal(await terminal.exited, 2);
});

test("a request that does not fit the window does not spoil the next", async (context) => {
  const refusal = { status: 400, message: "prompt is too long" };
  const box = await runner(context, ({ text }) => (text.includes("huge") ? refusal : "Fine."));
  const terminal = converse(box, "-m anthropic/a");
  await terminal.answer(/> $/, "huge\n");
  await terminal.answer(/hint: shorten.*\s+> $/, "small\n");
  await terminal.answer(/Fine\./, "\x04");
  assert.equal(await terminal.exited, 0);
  assert.deepEqual(said(box), ["small"]);
});

test("a line that the terminal has cut is not sent", async (context) => {
  const box = await runner(context);
  const terminal = converse(box);
  await terminal.answer(/> $/, `${"a".repeat(5000)}\n`);
  await terminal.answer(/nothing was sent/, "/exit\n");
  assert.equal(await terminal.exited, 0);
  assert.deepEqual(box.model.requests, []);
});
