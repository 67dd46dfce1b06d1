// The runs of `hone mcp` are jobs, with lives of their own.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { evaluator, saying } from "../harness/evaluating.mjs";
import { ToolServer } from "../harness/improving.mjs";
import { sleeper } from "../harness/running.mjs";
import { eventually, skillText } from "../harness/sandbox.mjs";
import { evaluated } from "../harness/verdicts.mjs";

const order = { path: "tables", idempotencyKey: "the key" };

/** The processes that work on this project's jobs. */
function workers(project) {
  const isWorker = (id) => {
    try {
      const words = fs.readFileSync(`/proc/${id}/cmdline`, "utf8").split("\0");
      return words[1] === "mcp-job" && words.includes(project.root);
    } catch {
      return false;
    }
  };
  return fs.readdirSync("/proc").filter(isWorker).map(Number);
}

/** A job whose first case has passed, and whose second hangs, with a process in the background too. */
async function hungJob(t, given = {}) {
  const project = await evaluator(t);
  const sleep = sleeper();
  const agent = `[ "$CASE" = hangs ] && { setsid ${sleep.command} & ${sleep.command}; }; echo a`;
  project.suite({ quick: saying("a"), hangs: saying("a") }, { agent });
  t.after(() => workers(project).map((id) => process.kill(id, "SIGKILL")));
  const server = new ToolServer(project);
  const { runId } = await server.call("start", { ...order, ...given });
  await sleep.numbers(2);
  async function isOver() {
    await sleep.numbers(0);
    await eventually(() => workers(project).length === 0, "the worker to end");
  }
  return { project, server, runId, isOver };
}

test("a job outlives its server, is found by the next, and starts once for its key", async (t) => {
  const { promise: released, resolve: release } = Promise.withResolvers();
  const project = await evaluated(t, ["a"], () => async () => released.then(() => "right"));
  const servers = [new ToolServer(project), new ToolServer(project)];
  const started = await Promise.all([...servers, ...servers].map((server) => server.call("start", order)));
  const [{ runId }] = started;
  assert.deepEqual(
    started.map((job) => [job.runId, job.status, job.trialsPlanned]),
    Array(4).fill([runId, "running", 1]),
  );
  servers[0].process.child.kill("SIGKILL");
  servers[1].process.child.stdin.end();
  await Promise.all(servers.map((server) => server.process.ended));

  const next = new ToolServer(project);
  assert.deepEqual(
    (await next.call("status")).runs.map((job) => [job.runId, job.status]),
    [[runId, "running"]],
  );
  await next.refuses("start", { ...order, repeats: 2 }, /used with different run arguments/);
  const waiting = next.call("status", { runId, waitSeconds: 50 });
  assert.deepEqual((await next.request("ping")).result, {});
  release();
  assert.equal((await waiting).status, "completed");
  assert.equal((await next.call("start", { ...order, holdout: false })).status, "completed");
  assert.equal(project.model.requests.length, 1);

  project.write({ "other/.keep": "" });
  await new ToolServer(project, ["--workspace", "other"]).refuses("status", { runId }, /has no run/);
});

test("a job runs the skill as it was when `start` answered", async (t) => {
  const project = await evaluated(t, ["a", "b", "c"], ({ version }) => version === "new");
  const server = new ToolServer(project);
  const { runId } = await server.call("start", order);
  project.write({ "tables/SKILL.md": skillText("tables") });
  assert.equal((await server.call("status", { runId, waitSeconds: 50 })).status, "completed");
});

test("cancelling ends all its processes, and keeps what was finished", async (t) => {
  const { project, runId, isOver } = await hungJob(t);
  const server = new ToolServer(project, []);
  assert.equal((await server.call("cancel", { runId })).status, "cancelled");
  await isOver();
  const { status, cases } = await server.call("results", { runId });
  assert.deepEqual(
    [status, cases.map((each) => [each.caseId, each.status])],
    [
      "cancelled",
      [
        ["hangs", "NOT_RUN"],
        ["quick", "PASS"],
      ],
    ],
  );
  assert.equal((await server.call("cancel", { runId })).status, "cancelled");
  assert.deepEqual(project.list("../tmp"), []);
});

test("a job that is out of time is stopped", async (t) => {
  const { server, runId, isOver } = await hungJob(t, { timeoutSeconds: 4 });
  assert.equal((await server.call("status", { runId, waitSeconds: 50 })).status, "timed_out");
  await isOver();
});

test("a job whose worker is killed is interrupted, leaves no process, and keeps its trials", async (t) => {
  const { project, server, runId, isOver } = await hungJob(t);
  process.kill(workers(project)[0], "SIGKILL");
  await isOver();
  const { status, cases } = await server.call("results", { runId });
  assert.deepEqual([status, cases.at(-1).status], ["interrupted", "PASS"]);
  assert.equal((await server.call("start", order)).status, "interrupted");
});

test("a silent worker is unresponsive, and can still be cancelled", async (t) => {
  const { project, server, runId, isOver } = await hungJob(t);
  const [worker] = workers(project);
  process.kill(worker, "SIGSTOP");
  await eventually(() => / T /.test(fs.readFileSync(`/proc/${worker}/stat`, "utf8")), "the worker to stop");
  const jobs = "../home/.local/share/hone/jobs";
  const state = `${jobs}/${project.list(jobs).find((path) => path.endsWith("/state.json"))}`;
  project.write({ [state]: JSON.stringify({ ...JSON.parse(project.read(state)), updated: 1 }) });
  assert.equal((await server.call("status", { runId })).status, "unresponsive");
  assert.equal((await server.call("cancel", { runId })).status, "cancelled");
  await isOver();
});

test("a job whose record is deleted stops", async (t) => {
  const { project, isOver } = await hungJob(t);
  fs.renameSync(project.path("../home/.local/share/hone/jobs"), project.path("../gone"));
  await isOver();
});

test("a run that a budget stopped can be resumed", async (t) => {
  const project = await evaluated(t, ["a", "b", "c"]);
  const server = new ToolServer(project);
  const stopped = await server.finish("first", { maxTokens: 1 });
  assert.deepEqual([stopped.exitCode, stopped.trialsDone], [2, 1]);
  assert.match(stopped.hint, /skilled_start with `resume`/);
  assert.equal((await server.finish("rest", { resume: true })).message, "3 of 3 trials passed");
  assert.equal(project.model.requests.length, 3);
});

test("at most four run at once", async (t) => {
  const { server, runId, isOver } = await hungJob(t);
  const others = [];
  for (const idempotencyKey of ["2", "3", "4"])
    others.push((await server.call("start", { ...order, idempotencyKey })).runId);
  await server.refuses("start", { ...order, idempotencyKey: "5" }, /4 runs are going/);
  await Promise.all([runId, ...others].map((id) => server.call("cancel", { runId: id })));
  await isOver();
});

test("a job that cannot begin says why", async (t) => {
  const project = await evaluated(t, ["a"]);
  await new ToolServer(project).refuses(
    "gate",
    { ...order, against: "no-such-branch" },
    /"status":"failed".*no skill's folder.*"exitCode":2/,
  );
});

test("trials get what the user granted the server, and no other variable", async (t) => {
  const project = await evaluator(t);
  project.suite(
    { a: saying("a", "[given][][shared]") },
    { agent: `echo "[$GRANTED][$WITHHELD][$(cat ${project.path("../shared.txt")})]"` },
  );
  project.write({ "../shared.txt": "shared" }).env.WITHHELD = "mine";
  const server = new ToolServer(project, [
    "--allow-execution",
    "--env",
    "GRANTED=given",
    "--allow-read",
    "../shared.txt",
  ]);
  const { status, cases } = await server.call("run", { path: "tables", dryRun: false });
  assert.equal(status, "completed", JSON.stringify(cases));
});
