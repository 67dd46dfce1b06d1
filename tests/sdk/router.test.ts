import assert from "node:assert/strict";
import { test } from "node:test";
import { AuthError, createRouter, writeResult } from "hone/runtime";
import { captureOutput } from "hone/testing";
import { accepted, errorLine, invoke } from "./support.js";

const router = createRouter({
  name: "notes",
  description: "Keeps notes",
  commonArgs: { verbose: { type: "boolean", desc: "Say more" }, id: { type: "string", desc: "Which note" } },
})
  .command({
    name: "show",
    description: "Show a note",
    args: {
      id: { type: "number", required: true, desc: "Its number" },
      format: { type: "string", choices: ["text", "html"], default: "text", desc: "Layout" },
      all: { type: "boolean", desc: "Every part" },
    },
    handler: (args) => writeResult({ command: "show", ...args }),
  })
  .command({
    name: "sync",
    description: "Upload notes",
    async handler({ id }) {
      await Promise.resolve();
      if (id === "locked") throw new AuthError("Sign in first");
      writeResult({ command: "sync", id });
    },
  });

const run = (line: string) => captureOutput(() => router.run(line.split(" ").filter(Boolean)));

const PROGRAM_HELP = `notes — Keeps notes

Usage:
  node scripts/main.mjs <command> [options]

Commands:
  show             Show a note
  sync             Upload notes

Common options:
  --verbose        <boolean> [optional] Say more
  --id             <string> [optional] Which note
  --help, -h        Show help

Tip: run \`node scripts/main.mjs <command> --help\` to see a specific command's options.
`;

const SHOW_HELP = `notes show — Show a note

Usage:
  node scripts/main.mjs show [options]

Options:
  --verbose        <boolean> [optional] Say more
  --id             <number> [required] Its number
  --format         <string> [optional] Layout (text/html)
  --all            <boolean> [optional] Every part
`;

test("a command's option replaces the common one of that name", async () => {
  const { json } = await run("show --id 7");
  assert.deepEqual(json, { command: "show", verbose: false, id: 7, format: "text", all: false });
});

test("options may come before the command", async () => {
  const { json } = await run("--id -7 --verbose --all show");
  assert.deepEqual(json, { command: "show", verbose: true, id: -7, format: "text", all: true });
});

test("a value or a positional that spells a command is not the command", async () => {
  assert.deepEqual((await run("--id show sync")).json, { command: "sync", id: "show" });
  assert.match((await run("--id 1 --all show sync")).stdout, /"command":"show"/);
});

test("a mistyped flag before the command is an error, not help", async () => {
  assert.equal(
    errorLine(await run("--verbos sync")).error,
    "Unknown option: --verbos. Did you mean --verbose?",
  );
});

test("another command's flag before the command is an error, not help", async () => {
  assert.equal(errorLine(await run("--all sync")).error, "Unknown option: --all");
});

test("help goes to stdout", async () => {
  for (const line of ["", "--help", "-h", "--verbose"]) {
    assert.deepEqual(await run(line), { stdout: PROGRAM_HELP, stderr: "", json: undefined, exitCode: 0 });
  }
});

test("help anywhere before -- never runs the command", async () => {
  for (const line of ["show --help x", "--help show", "show --id -h", "show --typo -h", "show --help=true"]) {
    assert.deepEqual(await run(line), { stdout: SHOW_HELP, stderr: "", json: undefined, exitCode: 0 });
  }
  assert.deepEqual((await run("sync -- --help")).json, { command: "sync", id: "" });
});

test("help says when a command has no options", async () => {
  assert.match((await invoke({}, ["go", "-h"])).stdout, /\nOptions:\n {2}\(none\)\n$/);
});

test("a skill may take h or help for itself", async () => {
  assert.deepEqual((await accepted({ h: { type: "number" } }, "-h", "3")).args, { h: 3 });
  assert.deepEqual((await accepted({ help: { type: "boolean" } }, "--help")).args, { help: true });
  const { stdout } = await invoke({}, ["--help"], { commonArgs: { h: { type: "number" } } });
  assert.match(stdout, /\n {2}--help +Show help\n/);
});

test("an unknown command is one JSON line with a suggestion and the commands", async () => {
  assert.deepEqual(errorLine(await run("shwo --id 1")), {
    ok: false,
    code: "USER_INPUT_ERROR",
    error: "Unknown command: shwo. Did you mean show?",
    details: { commands: ["show", "sync"] },
  });
  assert.equal(errorLine(await run("constructor")).error, "Unknown command: constructor");
});

test("what a handler throws becomes the error line", async () => {
  assert.deepEqual(errorLine(await run("sync --id locked")), {
    ok: false,
    code: "AUTH_ERROR",
    error: "Sign in first",
  });
});

test("of two commands with one name the first wins, and its return value is dropped", async () => {
  const twice = createRouter({ name: "twice" })
    .command({ name: "go", description: "", handler: () => "dropped" })
    .command({ name: "go", description: "", handler: () => writeResult("second") });
  const { stdout, exitCode } = await captureOutput(() => twice.run(["go"]));
  assert.deepEqual([stdout, exitCode], ["", 0]);
});
