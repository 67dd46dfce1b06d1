// Lints, builds and tests the example workspace, triages issues with the built skill on loopback, and
// evaluates it.
// Run: HONE=build/hone node examples/demo/run.mjs
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual, promisify } from "node:util";
import { REPOSITORY, startApi } from "./api.mjs";
import { startModel } from "./model.mjs";

const WORKSPACE = fileURLToPath(new URL("..", import.meta.url));
const SCRIPT = "dist/github-issues/scripts/main.mjs";
const TOKEN = "made-up-token";

/** Each step: the arguments, what to look at in the printed line, and what that must be. */
const STEPS = [
  { args: ["list"], pick: ({ issues }) => issues.map(({ number }) => number), expected: [4, 2, 1] },
  { args: ["show", "--number", "1"], pick: ({ comments }) => comments[0].body, expected: "Reproduced." },
  {
    args: ["label", "--number", "1", "--add", "bug", "--remove", "needs-triage"],
    pick: ({ labels }) => labels,
    expected: ["bug"],
  },
  {
    args: ["comment", "--number", "4", "--body", "Duplicate of #1"],
    pick: ({ comment }) => comment.body,
    expected: "Duplicate of #1",
  },
  {
    args: ["close", "--number", "4", "--reason", "not_planned", "--dry-run"],
    pick: ({ requests }) => requests.map(({ method }) => method),
    expected: ["PATCH"],
  },
  {
    args: ["close", "--number", "4", "--reason", "not_planned"],
    pick: ({ changed, issue }) => [changed, issue.state],
    expected: [true, "closed"],
  },
  {
    args: ["create", "--title", "Document the config file", "--body", "- List every key", "--label", "docs"],
    pick: ({ issue }) => [issue.number, issue.labels],
    expected: [5, ["docs"]],
  },
  {
    args: ["show", "--number", "99"],
    fails: true,
    pick: ({ code, status }) => [code, status],
    expected: ["HTTP_ERROR", 404],
  },
];

function echo(words, note = "") {
  const quoted = words.map((word) => (/^[\w./-]+$/.test(word) ? word : `"${word}"`));
  console.log(`\n$ ${quoted.join(" ")}${note}`);
}

function findHone() {
  const hone = process.env.HONE;
  if (!hone) throw new Error("Set HONE to the path of the hone program.");
  // The commands run in the workspace, where a relative path would mean something else.
  return hone.includes("/") ? resolve(hone) : hone;
}

async function runHone(hone, words, variables = {}) {
  echo(["hone", ...words]);
  const options = { cwd: WORKSPACE, env: { ...process.env, ...variables }, stdio: "inherit" };
  const [code, signal] = await once(spawn(hone, words, options), "close");
  if (code !== 0) throw new Error(`hone ${words[0]} ended with ${signal ?? code}.`);
}

async function runStep({ args, fails = false, pick, expected }, apiUrl) {
  const argv = [SCRIPT, ...args, "--repo", REPOSITORY];
  echo(["node", ...argv], fails ? "  # an error is expected" : "");
  const env = { ...process.env, GITHUB_API_URL: apiUrl, GITHUB_TOKEN: TOKEN };
  const child = spawn(process.execPath, argv, { cwd: WORKSPACE, env, stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  process.stdout.write(stdout + stderr);
  if (code !== (fails ? 1 : 0)) throw new Error(`${args[0]} ended with ${code}.`);
  const actual = pick(JSON.parse(fails ? stderr.trimEnd().split("\n").at(-1) : stdout));
  if (!isDeepStrictEqual(actual, expected)) {
    throw new Error(`${args[0]} gave ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}.`);
  }
}

/** The demo's commands are its own, so it can do without a sandbox where none can be had. */
async function sandboxFlags(hone, variables) {
  const { stdout } = await promisify(execFile)(hone, ["doctor", "--json"], {
    env: { ...process.env, ...variables },
  });
  const { checks } = JSON.parse(stdout);
  const { present, detail } = checks.find(({ name }) => name === "sandbox");
  if (!present) console.log(`\nGoing on without a sandbox (see \`hone doctor\`): ${detail}`);
  return present ? [] : ["--no-sandbox"];
}

async function evaluate(hone, apiUrl) {
  const words = ["eval", "run", "github-issues", "--model", "scripted"];
  const model = await startModel();
  console.log(
    "\nThe model here is scripted, so this shows how an evaluation works, not how good the skill is.",
  );
  try {
    const variables = { OLLAMA_HOST: model.url, GITHUB_API_URL: apiUrl, GITHUB_TOKEN: TOKEN };
    words.push(...(await sandboxFlags(hone, variables)));
    await runHone(hone, [...words, "--env", "GITHUB_API_URL", "--env", "GITHUB_TOKEN"], variables);
  } finally {
    model.close();
  }
}

async function runDemo() {
  const hone = findHone();
  for (const command of ["lint", "build", "test"]) await runHone(hone, [command]);
  const api = await startApi(TOKEN);
  console.log(`\nA stand-in for the GitHub API is listening on ${api.url}`);
  try {
    for (const step of STEPS) await runStep(step, api.url);
    await evaluate(hone, api.url);
  } finally {
    api.close();
  }
  console.log("\nEvery step went as expected. Open the report.html above in a browser.");
}

await runDemo().catch((error) => {
  console.error(`\nThe demo failed: ${error.message}`);
  process.exitCode = 1;
});
