// The loop: what the model is shown, its tools, and its limits.
import assert from "node:assert/strict";
import { test } from "node:test";
import { activate, runner, shell } from "../harness/running.mjs";
import { goodDescription, skillText } from "../harness/sandbox.mjs";
import { call } from "../harness/scripted-model.mjs";

const read = (path, line) => call("read_file", { path, line });
const write = (path, content) => call("write_file", { path, content });

test("a description, then the instructions, then a reference, each only when asked for", async (context) => {
  const box = await runner(context, [activate(), read("references/guide.md"), "Done."]);
  await box.ask();
  const parts = [goodDescription, "Align every column", "references/guide.md", "Numbers go to the right"];
  const seen = box.model.requests.map(({ text }) => parts.filter((part) => text.includes(part)).length);
  assert.deepEqual(seen, [1, 3, 4]);
  assert.deepEqual(
    box.sent.tools.map(({ name }) => name),
    ["activate_skill", "read_file", "write_file", "run_command"],
  );
});

test("a skill is active from the start in three ways, and else the user is told", async (context) => {
  const box = await runner(context);
  const isActive = () => box.sent.text.includes("Align every column");
  assert.match((await box.ask()).stderr, /answered without activating a skill/);
  assert.ok(!isActive());
  await box.ask(["--inline"]);
  assert.ok(isActive());
  await box.finish(["run", "./tables", "-p", "/tables these rows"]);
  assert.ok(isActive());
  assert.doesNotMatch(JSON.stringify(box.sent.body), /activate_skill/);
  const fields = "disable-model-invocation: true\n";
  await box.write({ "tables/SKILL.md": skillText("tables", { fields, body: "Align every column" }) }).ask();
  assert.ok(isActive());
});

test("among several, a skill that only the user may start is kept from the model", async (context) => {
  const box = await runner(context, [activate("deploy"), "Done."]);
  box.write({ "deploy/SKILL.md": skillText("deploy", { fields: "disable-model-invocation: true\n" }) });
  assert.deepEqual((await box.ask(["--json"], { source: "." })).json.activated, []);
  assert.doesNotMatch(box.sent.system, /deploy/);
  assert.match(box.sent.toolResults[0], /There is no skill `deploy`/);
});

test("a SKILL.md saved on Windows is shown as a clean one is", async (context) => {
  const box = await runner(context, [activate(), "Done."]);
  await box.ask(["--workdir", "out"]);
  const clean = box.sent.text;
  box.write({ "tables/SKILL.md": `\uFEFF${box.read("tables/SKILL.md").replaceAll("\n", "\r\n")}\r\n` });
  await box.ask(["--workdir", "out"]);
  assert.equal(box.sent.text, clean);
});

test("files are written, read and listed", async (context) => {
  const box = await runner(context);
  const name = "-a b/$(é).txt";
  const steps = [write(name, "one\r\n表\n"), read(name), read(name, "2"), read("."), write("empty", "")];
  const results = await box.results(steps, ["--workdir", "out"]);
  assert.deepEqual(results.slice(1, 4), ["one\r\n表\n", "表\n", "-a b/\n"]);
  assert.deepEqual([box.read(`out/${name}`), box.read("out/empty")], ["one\r\n表\n", ""]);
});

test("a long file or folder is read page by page, and nothing is lost", async (context) => {
  const box = await runner(context);
  const names = Array.from({ length: 400 }, (_, index) => `${1000 + index}${"x".repeat(196)}`);
  const whole = `${names.join("\n")}\n`;
  box.write({ "out/file": whole, ...Object.fromEntries(names.map((name) => [`out/folder/${name}`, ""])) });
  for (const path of ["file", "folder"]) {
    box.model.script = ({ toolResults, step }) => {
      const line = step === 0 ? 1 : toolResults.at(-1).match(/goes on at line (\d+)/)?.[1];
      return line ? read(path, line) : "Done.";
    };
    await box.ask(["--workdir", "out", "--max-turns", "5"]);
    assert.equal(box.sent.toolResults.join("").replaceAll(/\[.*?\]/g, ""), whole);
  }
});

test("a model's mistakes go back to it, and leave no file", async (context) => {
  const box = (await runner(context)).write({ "tables/picture.png": "\0PNG" });
  const mistakes = [
    [call("read_fil"), /no tool `read_fil`.*read_file/],
    [call("write_file", { path: "a" }), /`content` is missing/],
    [write("a", null), /`content` is missing/],
    [write("a\0b", "text"), /not text/],
    [read("a".repeat(140_000)), /too long/],
    [read("absent"), /There is no file/],
    [read("picture.png"), /not a UTF-8 text file/],
    [shell("a\0b"), /not text/],
    [shell("echo out; echo error >&2; exit 3"), /^out\nerror\n\[Exit code 3\.\]$/],
  ];
  const steps = mistakes.map(([step]) => step);
  const results = await box.results(steps, ["--workdir", "out", "-m", "openai/a"]);
  for (const [index, [, reply]] of mistakes.entries()) assert.match(results[index], reply);
  assert.deepEqual(box.list("out"), []);
});

test("--max-turns bounds the calls of the model", async (context) => {
  const box = await runner(context, () => shell("true"));
  const { json } = await box.fails(["--max-turns", "3", "--json"], /not finished after 3 turns/);
  assert.deepEqual([json.code, box.model.requests.length], ["LIMIT_REACHED", 3]);
  box.model.script = [activate(), "Done."];
  await box.ask(["--max-turns", "2"]);
});

test("--max-tokens bounds the run, and caps each answer", async (context) => {
  const box = await runner(context, () => shell("true"));
  for (const [provider, cap] of Object.entries({
    ollama: (body) => body.options.num_predict,
    openai: (body) => body.max_tokens,
    anthropic: (body) => body.max_tokens,
  })) {
    box.model.requests = [];
    await box.fails(["--max-tokens", "200", "-m", `${provider}/scripted`], /limit of 200 tokens was reached/);
    assert.deepEqual(
      box.model.requests.map(({ body }) => cap(body)),
      [200, 90],
    );
  }
});

test("--timeout ends a model that never answers", async (context) => {
  const box = await runner(context, [{ hang: true }]);
  const { json } = await box.fails(["--timeout", "1", "--json"], /hint: allow longer with --timeout/);
  assert.equal(json.code, "LIMIT_REACHED");
});

test("a limit that is no whole number is refused", async (context) => {
  const box = await runner(context);
  for (const flag of ["--max-turns=0", "--timeout=1m", "--max-tokens=-1"])
    await box.fails([flag], /whole number/);
  assert.deepEqual(box.model.visits, []);
});

// It answers each call with its environment.
const mcpServer = `
import { createInterface } from "node:readline";
const results = {
  initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "a", version: "1" } },
  "tools/list": { tools: [{ name: "show.env", inputSchema: { type: "object" } }] },
  "tools/call": { content: [{ type: "text", text: JSON.stringify(process.env) }] },
};
for await (const line of createInterface(process.stdin)) {
  const { id, method } = JSON.parse(line);
  const reply = results[method] ? { result: results[method] } : { error: { code: -32601, message: "unknown" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
}`;
const mcpConfig = (server) => ({
  "mcp.json": `\uFEFF${JSON.stringify({ mcpServers: { own: server } })}\r\n`,
});
const reference = (name) => `\${${name}}`;

test("an MCP server's tools are offered, and it gets only the variables granted", async (context) => {
  const box = (await runner(context)).write({ "server.mjs": mcpServer });
  box.write(mcpConfig({ command: "node", args: ["server.mjs"], env: { TOKEN: `a-${reference("GIVEN")}` } }));
  const flags = ["--mcp-config", "mcp.json", "--env", "GIVEN=b"];
  const seen = JSON.parse((await box.results([call("mcp__own__show_env")], flags))[0]);
  assert.deepEqual([seen.TOKEN, seen.OPENAI_API_KEY], ["a-b", undefined]);
});

test("a faulty MCP file or server is an error before the model is asked", async (context) => {
  const box = await runner(context);
  for (const [server, reason] of [
    [{ command: "node", args: [reference("OPENAI_API_KEY")] }, /OPENAI_API_KEY .* has not been granted/],
    [{ command: "node", args: "server.mjs" }, /`args` of the MCP server `own` is not a JSON array/],
    [{ command: "node", env: ["A=b"] }, /`env` of the MCP server `own` is not a JSON object/],
    [{ type: "sse", url: box.model.url }, /Streamable HTTP/],
    [{ command: "no-such-program" }, /cannot start no-such-program/],
    [{ command: "false" }, /own/],
  ]) {
    await box.write(mcpConfig(server)).fails(["--mcp-config", "mcp.json"], reason);
  }
  assert.deepEqual(box.model.requests, []);
});
