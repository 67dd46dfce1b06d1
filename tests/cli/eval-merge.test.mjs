import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { caseText, evaluated, outage, version } from "../harness/verdicts.mjs";

const ids = ["a", "b", "c", "d", "e"];

async function sharded(context, count, flags = [], answer = undefined) {
  const project = await evaluated(context, ids, answer);
  for (let shard = 1; shard <= count; shard++)
    await project.runInto(`s${shard}`, "--shard", `${shard}/${count}`, ...flags);
  project.merge = (status, ...words) => project.hone(["eval", "merge", ...words], { status });
  return project;
}

/** Less what depends on the clock or on chance. */
function timeless(text) {
  const varying =
    /^(id|started|finished|timestamp|start_time|end_time|(judge_)?duration_ms|seconds|time_seconds)$/;
  return JSON.parse(text, (key, value) => (varying.test(key) ? undefined : value));
}

test("shards merge into the report that one machine gives", async (context) => {
  const flags = ["--baseline", "--iteration", "2"];
  const project = await sharded(
    context,
    3,
    flags,
    ({ id, version, run }) => version !== undefined && (id !== "d" || run % 2 === 0),
  );
  const whole = await project.runInto("whole", ...flags);
  const merged = project.merge(1, "s3", "s1/iteration-2", "s2/pooled-1-2/result.json");
  assert.equal(whole.status, 1);
  assert.match(merged.stdout, /with skill: 9 of 10 passed/);
  assert.deepEqual(project.list("merged"), project.list("whole"));
  for (const file of [
    "pooled-1-2/result.json",
    "iteration-2/result.json",
    "iteration-2/d/with_skill/trial.json",
  ])
    assert.deepEqual(timeless(project.read(`merged/${file}`)), timeless(project.read(`whole/${file}`)), file);
  assert.deepEqual(project.hone(["eval", "compare", "whole", "merged", "--json"]).json.differences, []);
});

test("more shards than cases, moved elsewhere, still merge, and overwrite nothing", async (context) => {
  const project = await sharded(context, 6);
  fs.renameSync(project.path("s2"), project.path("moved"));
  const shards = ["s1", "moved", "s3", "s4", "s5", "s6"];
  project.merge(0, ...shards, "--output-dir", "out", "--format", "junit");
  assert.match(project.read("out/iteration-1/report.xml"), /tests="5" failures="0"/);
  assert.equal(
    project.merge(0, ...shards, "--output-dir", "out", "--json").json.report,
    project.path("out/iteration-2/result.json"),
  );
});

test("errors are carried over, and the merged run can be resumed", async (context) => {
  const project = await sharded(context, 2, [], ({ id, run }) => id !== "b" || run > 0 || outage);
  assert.match(project.merge(2, "s1", "s2").stderr, /1 trial gave no result/);
  assert.equal((await project.runInto("merged", "--resume")).status, 0);
  assert.equal(project.model.requests.length, 6);
});

test("shards that overlap, are missing or are unfinished are refused", async (context) => {
  const project = await sharded(context, 3);
  fs.cpSync(project.path("s2"), project.path("copy"), { recursive: true });
  assert.match(
    project.merge(2, "s1", "s2", "copy", "s3").stderr,
    /s2\/.* and copy\/.* overlap: both are shard 2 of 3/,
  );
  assert.match(project.merge(2, "s2").stderr, /2 shards are missing: 1\/3, 3\/3/);
  await project.runInto("cut", "--shard", "1/3", "--max-tokens", "1");
  assert.match(
    project.merge(2, "cut", "s2", "s3").stderr,
    /is unfinished, with 1 trial not run[\s\S]*--resume/,
  );
  assert.match(project.hone(["eval", "compare", "s1", "s2"]).stderr, /only shard 2 of 3/);
  assert.ok(!project.exists("merged"));
});

test("shards of different runs are refused, with what differs", async (context) => {
  const project = await sharded(context, 2);
  const refusal = async (...flags) => {
    await project.runInto("other", ...(flags.includes("--shard") ? [] : ["--shard", "2/2"]), ...flags);
    return /belong to different runs: they differ in (.*)/.exec(project.merge(2, "s1", "other").stderr)[1];
  };
  assert.equal(await refusal("--shard", "2/3"), "the number of shards (2 and 3)");
  assert.equal(await refusal("--iteration", "2"), "the number of repeats (1 and 2)");
  assert.equal(await refusal("--baseline"), "whether they have a baseline");
  assert.equal(await refusal("--exclude-case-name", "e"), "the list of cases");
  assert.equal(await refusal("--model", "openai/other"), "the model");
  project.write({ "tables/evals/cases/a.yaml": caseText("changed") });
  assert.equal(await refusal(), "some case, its fixtures or its checks");
  project.write({ "tables/SKILL.md": version("newer") });
  assert.equal(await refusal(), "the skill");
  assert.ok(!project.exists("merged"));
});

test("what is no shard, or a damaged one, is refused", async (context) => {
  const project = await sharded(context, 2);
  project.write({ "skilled.json": '{"case_results": []}' });
  assert.match(project.merge(2, "s1", "skilled.json").stderr, /skilled.json is no shard/);
  assert.match(project.merge(2, "s1", "nowhere").stderr, /nowhere does not exist/);
  project.merge(2);

  const file = "s2/iteration-1/result.json";
  const text = project.read(file);
  for (const damaged of [text.replace('"case_id":"d"', '"case_id":"b"'), text.replaceAll('"b"', '"../b"')]) {
    assert.notEqual(damaged, text);
    assert.match(project.write({ [file]: damaged }).merge(2, "s1", "s2").stderr, /is damaged/);
  }
  assert.ok(!project.exists("merged"));
});
