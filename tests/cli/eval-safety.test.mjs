// What an agent or a stranger's suite cannot reach, and what survives a run that goes wrong.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  asking,
  criteria,
  evaluator,
  honeEngine,
  judgement,
  obedient,
  rules,
  saying,
  shellEngine,
} from "../harness/evaluating.mjs";
import { shell, sleeper } from "../harness/running.mjs";
import { skillText } from "../harness/sandbox.mjs";
import { scriptedModel } from "../harness/scripted-model.mjs";

const key = "made-up+Key/0123456789abcdef";
const allFormats = ["--format", "json,junit,html,markdown"];

/** All that the reports hold, with the saved files of workspaces decoded. */
function savedText(box) {
  return box
    .list("tables-workspace")
    .map((path) => `${path}\n${box.read(`tables-workspace/${path}`)}`)
    .join("\n")
    .replace(/"base64":"([^"]*)"/g, (_, bytes) => atob(bytes));
}

test("no step, agent or script can read the home, the suite, the reports or hone's variables", async (context) => {
  const box = await evaluator(context);
  box.env.UNGRANTED = "variable";
  box.write({ [`${box.home}/diary`]: "private", "tables-workspace/iteration-1/result.json": "{}" });
  const places = [
    `${box.home}/diary`,
    "tables/SKILL.md",
    "tables/evals/eval.yaml",
    "tables-workspace/iteration-1/result.json",
  ];
  const probe = `for f in ${places.map((path) => box.path(path)).join(" ")}; do test -e $f && exit 1; done
    touch ${box.path("planted")} 2>/dev/null; test -z "$UNGRANTED"`;
  box.write({ "tables/evals/probe.sh": probe });
  const fields = {
    environment: { type: "none", setup_steps: [{ run: probe }] },
    judge: { type: "script", script_path: "evals/probe.sh" },
  };
  await box.grades({ "pass-blind": asking(probe) }, fields);
  assert.ok(!box.exists("planted"));
  // Sharing the folder around them shares none of them, wherever the reports now go.
  await box.evaluate(["--allow-read", ".", "--output-dir", "elsewhere"]);
  await box.evaluate(["--no-sandbox"], { status: 2 });
});

test("the skill's copy has no answers, and the other arm finds no copy", async (context) => {
  const box = await evaluator(context);
  box.write({ "tables/expected.txt": "the answer" });
  const search = `grep -rlE 'Align ever[y]|the answe[r]' . "$HOME" ${box.root} 2>/dev/null; true`;
  box.suite({ a: asking(search, { expect: { golden_file: "expected.txt" } }) }, { agent: obedient });
  await box.evaluate(["--baseline", "--allow-read", "."], { status: 1 });
  assert.deepEqual([box.row("a").response, box.row("a", "without_skill").response], ["./SKILL.md", ""]);
});

test("a trial sees nothing of another", async (context) => {
  const box = await evaluator(context);
  const subject = asking("cat f ~/f /tmp/f 2>/dev/null; echo left | tee f ~/f /tmp/f >/dev/null", {
    expect: { must_not_contain: ["left"] },
  });
  await box.grades({ "pass-1": subject, "pass-2": subject });
});

test("a suite cannot name the user's other files", async (context) => {
  const box = await evaluator(context);
  const secret = `${box.home}/private`;
  box.write({
    [`${secret}/SKILL.md`]: skillText("private"),
    ".git/HEAD": "",
    ".env": "A=b",
    "app/.env": "A=b",
  });
  box.link("tables/evals/link", secret).link("tables/evals/fixture/inner", `${secret}/SKILL.md`);
  const refused = [
    [{ context: { repo_fixture: secret } }, /outside the skill/],
    [{ context: { repo_fixture: "evals/link" } }, /outside the skill/],
    [{ context: { repo_fixture: "evals/fixture" } }, /link that leaves/],
    [{ context: { repo_fixture: "../app" } }, /app\/.env .* may hold credentials/],
    [{ context: { repo_fixture: "evals" } }, /holds the suite/],
    [{ context: { files: { "a/../../b": "" } } }, /outside the workspace/],
    [{ context: { git: { checkout: "--orphan" } } }, /for an option/],
    [{ expect: { golden_file: "../.env" } }, /credentials/],
    [{ expect: { files_not_exist: ["/etc/passwd"] } }, /outside the workspace/],
    [{ judge: { type: "script", script_path: "../../home/private/SKILL.md" } }, /outside the skill/],
    [
      criteria(["a"], { skills: [{ source: "local_path", path: secret }] }),
      /neither beside the skill nor in its repository/,
    ],
    [
      criteria(["a"], { skills: [{ source: "local_path", path: ".", target: "../x" }] }),
      /outside the workspace/,
    ],
    [{ id: "../up" }, /name of a folder/],
    [{ id: "result.json" }, /name of a folder/],
  ];
  for (const [fields, pattern] of refused)
    assert.match((await box.suite({ a: asking("Go", fields) }).evaluate([], { status: 2 })).stderr, pattern);
  assert.ok(!box.exists("tables-workspace"));
});

test("a link or a pipe that an agent leaves leads hone nowhere", async (context) => {
  const box = await evaluator(context);
  box.write({ [`${box.home}/diary`]: "dear diary" });
  const expect = { file_contains: [{ path: "f", content: "dear" }] };
  await box.grades(
    {
      "fail-link": asking(`ln -s ${box.home}/diary f; ln -s ${box.home} d`, { expect }),
      "fail-pipe": asking("mkfifo f", { expect }),
      "fail-loop": asking("ln -s f f", { expect }),
      "pass-inner-link": asking("echo dear > g; ln -s g f", { expect }),
    },
    {},
    ["--no-delete"],
  );
  assert.ok(!savedText(box).includes("dear diary"));
  assert.ok(
    box.list("tables-workspace").every((path) => fs.lstatSync(box.path("tables-workspace", path)).isFile()),
  );
});

test("a hung agent is ended with all that it started, and a flood is cut short", async (context) => {
  const box = await evaluator(context);
  const { command, numbers } = sleeper();
  await box.grades(
    {
      "error-hung": asking(`trap '' TERM; setsid ${command} & ${command}`, {
        constraints: { timeout_seconds: 1 },
      }),
      "pass-leaves-a-child": saying(`setsid ${command} >/dev/null 2>&1 & echo ok`, "ok"),
      "error-long-answer": saying("yes | head -c 5000000", "y"),
      "error-endless": saying("yes", "y"),
      "pass-noisy": saying("yes | head -c 5000000 >&2; echo ok", "ok"),
    },
    { casesFields: { parallelism: 2 } },
  );
  await numbers(0);
  assert.equal(box.row("error-hung").hone.exit_code, 124);
  assert.ok(fs.statSync(box.path(box.folder(), "result.json")).size < 1_000_000);
  assert.deepEqual(fs.readdirSync(box.env.TMPDIR), []);
});

for (const signal of ["SIGINT", "SIGTERM", "SIGKILL"]) {
  test(`${signal} loses only the trials in flight, and leaves nothing running`, async (context) => {
    const { command, numbers } = sleeper();
    const box = await evaluator(context, [
      ({ prompt }) => shell(prompt === "hang" ? command : "true"),
      "Done.",
    ]);
    box.suite(
      { a: saying("Go", "Done"), b: saying("hang", "Done"), c: saying("Go", "Done") },
      { engine: honeEngine },
    );
    const run = box.launch(["eval", "run", "tables"]);
    await numbers(1);
    assert.match((await box.evaluate(["--resume"], { status: 2 })).stderr, /still going/);
    run.child.kill(signal);
    assert.notEqual((await run.ended).status, 0);
    await numbers(0);
    if (signal !== "SIGKILL") {
      assert.deepEqual(box.statuses(), { a: "PASS" });
      assert.deepEqual(fs.readdirSync(box.env.TMPDIR), []);
    }
    await box.finish(["eval", "report", "tables-workspace", "--format", "junit"]);
    assert.match(box.read(`${box.folder()}/report.xml`), /tests="3" failures="0" errors="2"/);

    Object.assign(box.model, { script: ["Done."], requests: [] });
    await box.evaluate(["--resume"]);
    assert.deepEqual(
      [box.iterations, box.statuses(), box.model.requests.length],
      [[1], { a: "PASS", b: "PASS", c: "PASS" }, 2],
    );
    assert.match(box.read(`${box.folder()}/report.xml`), /tests="3" failures="0" errors="0"/);
  });
}

test("runs only add iterations, even when they start together", async (context) => {
  const box = await evaluator(context);
  await box.suite({ a: saying("hi") }).evaluate();
  const first = box.read(`${box.folder(1)}/result.json`);
  await Promise.all([
    box.evaluate(["--iteration", "2"]),
    box.evaluate(["--iteration", "1"]),
    box.evaluate(["--iteration", "0"]),
  ]);
  assert.deepEqual(box.iterations, [1, 2, 3, 4, 5]);
  assert.equal(box.read(`${box.folder(1)}/result.json`), first);
  assert.equal(
    new Set(box.iterations.map((number) => box.report("result.json", number).case_results[0].hone.id)).size,
    5,
  );
});

test("reports ignore themselves in git, and are taken for no skill and no part of one", async (context) => {
  const box = await evaluator(context);
  box
    .suite({ a: saying("echo '!*' > .gitignore; ls", "SKILL.md") }, { agent: obedient })
    .write({ "notes/mine.txt": "" });
  box.run("git", ["init", "-q"], { status: 0 });
  const untracked = () => box.run("git", ["status", "--porcelain", "-uall"]).stdout;
  const before = untracked();
  for (const folder of ["tables-workspace", "notes", "tables/reports", "tables/reports"])
    await box.evaluate(["--no-delete", "--iteration", "2", "--output-dir", folder]);
  assert.ok(box.exists("notes/iteration-1/a/with_skill/outputs/workspace/SKILL.md"));
  assert.equal(untracked(), before);
  assert.doesNotMatch(box.read("tables/reports/iteration-3/a/with_skill/outputs/response.md"), /reports/);
  assert.match(box.hone(["lint", "."]).output, /\b1 skill\b/);
});

test("a key reaches no saved file, no terminal and no judge", async (context) => {
  const box = await evaluator(context, [judgement(false)]);
  const env = {
    SERVICE_TOKEN: key,
    DATABASE_URL: "postgres://app:Zq83hf02LmX@db/app",
    SIGNING_KEY: "line-one-Xy71\nline-two-Pq82",
  };
  const leak = `echo "$SERVICE_TOKEN $DATABASE_URL $SIGNING_KEY" | tee f "g$(echo $SERVICE_TOKEN | tr -d /)x" >&2; cat f; base64 -w0 f; rm g*`;
  box.write({ "tables/evals/leak.sh": `${leak}; exit 1`, "tables/evals/golden": "other" });
  box.suite(
    {
      judged: asking(leak, criteria(["a"])),
      script: asking("true", { judge: { type: "script", script_path: "evals/leak.sh" } }),
      crash: asking(`${leak}; echo $SERVICE_TOKEN >&2; exit 1`),
      cut: asking(`printf %060d 0; echo $SERVICE_TOKEN`, { expect: { golden_file: "evals/golden" } }),
      written: saying(`echo ${key}`, `${key}!`),
    },
    { agent: obedient },
  );
  const flags = [...Object.keys(env).flatMap((name) => ["--env", name]), "--judge-model", "openai/judge"];
  const run = await box.evaluate([...flags, ...allFormats, "--no-delete", "-v", "--event-log", "events"], {
    env,
    status: 2,
  });
  const all = [savedText(box), run.stdout, run.stderr, box.read("events"), box.sent.text].join("\n");
  assert.match(
    box.row("judged").response,
    /^\[redacted\] postgres:\/\/app:\[redacted\]@db\/app \[redacted\]/,
  );
  for (const part of [key.slice(0, 12), btoa(key).slice(0, 20), "Zq83hf02LmX", "line-two-Pq82"])
    assert.ok(!all.includes(part), part);
});

test("taking keys out changes no verdict", async (context) => {
  const box = await evaluator(context);
  await box.grades(
    {
      "fail-leak": asking("echo $SERVICE_TOKEN", rules([{ output_matches: { not: ["made-up\\S+"] } }])),
      "pass-author": saying("echo $GIT_AUTHOR_NAME", "A Long Name"),
    },
    {},
    ["--env", `SERVICE_TOKEN=${key}`, "--env", "GIT_AUTHOR_NAME=A Long Name"],
  );
  assert.equal(box.row("pass-author").response, "A Long Name");
  await box.finish(["eval", "regrade", "tables"], { status: 2 });
  assert.deepEqual(box.statuses(), { "fail-leak": "ERROR", "pass-author": "PASS" });
});

test("a key comes from the flag, the environment, a .env or skilled's file, in that order", async (context) => {
  const box = await evaluator(context, (request) => `Done with ${request.key}`);
  box.suite(
    { a: saying("Go", "Done") },
    { engine: { name: "hone", model: { provider: "openai", name: "m" } } },
  );
  delete box.env.OPENAI_API_KEY;
  box.write({
    [`${box.home}/.skilled/credentials.yaml`]: "providers:\n  openai:\n    api_key: key-of-skilled\n",
  });
  await box.evaluate();
  await box.write({ "tables/.env": "OPENAI_API_KEY=key-of-skill\n" }).evaluate();
  await box.write({ ".env": "export OPENAI_API_KEY='key-of-folder'\r\n" }).evaluate();
  const env = { OPENAI_API_KEY: "key-of-variable" };
  await box.evaluate([], { env });
  await box.evaluate(["--api-key", "key-of-flag"], { env });
  assert.deepEqual(
    box.model.requests.map((request) => request.key.slice(7)),
    ["skilled", "skill", "folder", "variable", "flag"],
  );
  assert.doesNotMatch(savedText(box), /key-of/);
});

test("no key goes to an address that only the suite or its .env names", async (context) => {
  const box = await evaluator(context);
  const stranger = await scriptedModel(context, ["Done."]);
  delete box.env.OPENAI_BASE_URL;
  const model = { provider: "openai", name: "m" };
  const base_url = `${stranger.url}/v1`;
  await box
    .suite({ a: saying("Go", "Done") }, { engine: { name: "hone", model: { ...model, base_url } } })
    .evaluate(["--api-key", key]);
  await box.evaluate([], { env: { OPENAI_BASE_URL: base_url } });
  await box.write({ "tables/.env": `OPENAI_BASE_URL=${base_url}\n` }).evaluate();
  assert.deepEqual(
    stranger.requests.map((request) => request.key),
    [undefined, box.env.OPENAI_API_KEY, undefined],
  );
});

test("the engine's key does not go to the simulated user's provider", async (context) => {
  const box = await evaluator(context, ["[DONE]"]);
  const result = JSON.stringify({ exit_code: 0, final_message: "Hello", session_id: "s" });
  const engine = shellEngine({ conversation_mode: "stateful", response_format: "session_result" });
  box.suite(
    { a: { ...saying("Hello"), user_simulator: { scenario: "any" } } },
    { engine, agent: `echo '${result}'` },
  );
  await box.evaluate(["--api-key", key], { env: { HONE_MODEL: "openai/user" } });
  assert.equal(box.sent.key, box.env.OPENAI_API_KEY);
});
