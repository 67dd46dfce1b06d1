// `hone mcp` with the official clients, and the whole loop in real Claude Code and Codex.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { evaluator } from "../harness/evaluating.mjs";
import { program, repository } from "../harness/sandbox.mjs";
import { call } from "../harness/scripted-model.mjs";
import { evaluated } from "../harness/verdicts.mjs";
import { agentPath } from "../peers/agents.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";
import { mcpClients } from "../peers/mcp-clients.mjs";
import { requirePeer } from "../peers/programs.mjs";

confineToLoopback();

for (const [name, [sdk, options]] of Object.entries(mcpClients)) {
  test(`${name}: lists the tools, starts a run, and finds it again from another connection`, async (t) => {
    const { promise: released, resolve: release } = Promise.withResolvers();
    const project = await evaluated(
      t,
      ["a", "b"],
      ({ id }) =>
        () =>
          released.then(() => (id === "a" ? "right" : "wrong")),
    );
    async function connect() {
      const client = new sdk.Client({ name: "test", version: "1" }, options);
      const args = ["mcp", "--workspace", project.root, "--allow-execution"];
      await client.connect(new sdk.StdioClientTransport({ command: program, args, env: project.env }));
      t.after(() => client.close());
      return client;
    }
    const ask = async (client, tool, given) =>
      JSON.parse((await client.callTool({ name: `skilled_${tool}`, arguments: given })).content[0].text);

    const first = await connect();
    const { tools } = await first.listTools();
    const named = (isReadOnly) =>
      tools
        .filter((tool) => tool.annotations.readOnlyHint === isReadOnly)
        .map((tool) => tool.name.replace("skilled_", ""));
    assert.deepEqual(named(true), ["validate_skill", "lint", "validate", "status", "results", "compare"]);
    assert.deepEqual(named(false), ["run", "start", "gate", "cancel"]);
    for (const { inputSchema } of tools)
      new (requirePeer("ajv"))({ strictKeywords: true }).compile(inputSchema);
    assert.equal((await first.callTool({ name: "skilled_lint", arguments: { path: ".." } })).isError, true);
    const { runId } = await ask(first, "start", { path: "tables", idempotencyKey: "once" });
    await first.close();

    release();
    const second = await connect();
    assert.equal((await ask(second, "status", { runId, waitSeconds: 50 })).message, "1 of 2 trials passed");
    assert.equal((await ask(second, "results", { runId })).cases[0].caseId, "b");
  });
}

const example = join(repository, "examples/refund-policy");
const skill = "skills/refund-policy";

/** The evaluated model knows every answer once the skill has rules, and until then approves everything. */
function refundModel(project) {
  const yaml = requirePeer("yaml");
  return ({ text }) => {
    const files = project.list(`${skill}/evals`).filter((path) => path !== "eval.yaml");
    const cases = files.map((path) => yaml.parse(project.read(`${skill}/evals/${path}`)));
    const { judge } = cases.find(({ input }) => text.includes(input.prompt.replace("$refund-policy ", "")));
    return text.includes("Use the first rule")
      ? /[A-Z]{3,}/.exec(judge.success[0].output_matches.all[0])[0]
      : "APPROVE";
  };
}

const hosts = {
  "claude-code": {
    prepare: () => {},
    command: "claude -p 'Improve the refund-policy skill.' --allowedTools mcp__hone Skill Bash Edit",
    openWorkflow: () => call("Skill", { skill: "skilled-improve" }),
    shell: (command) => call("Bash", { command }),
    tool: (name) => `mcp__hone__${name}`,
  },
  codex: {
    // As docs/improve.md says, for a server that needs variables and is not to ask before each run.
    prepare(project) {
      const provider = `[model_providers.scripted]\nname = "scripted"\nbase_url = "${project.model.url}/v1"\nenv_key = "OPENAI_API_KEY"\n`;
      const server = 'env_vars = ["OLLAMA_HOST"]\ndefault_tools_approval_mode = "approve"\n';
      const config = "../home/.codex/config.toml";
      project.write({
        [config]: `model_provider = "scripted"\nmodel = "scripted"\n${project.read(config)}${server}${provider}`,
      });
    },
    // Its sandbox puts a .git in each folder that it may write, and other tests share /tmp.
    command:
      "codex exec --skip-git-repo-check --sandbox workspace-write -c sandbox_workspace_write.exclude_slash_tmp=true 'Improve the refund-policy skill.'",
    openWorkflow: () => call("exec_command", { cmd: "cat .agents/skills/skilled-improve/SKILL.md" }),
    shell: (cmd) => call("exec_command", { cmd }),
    tool: (name) => `mcp__hone.${name}`,
  },
};

/** The workflow's steps. Those that need a run's id read it from what the host passed back. */
function loop(host) {
  const use = (name, given) => call(host.tool(`skilled_${name}`), given);
  const job = (name, idempotencyKey, more) =>
    use(name, { path: skill, idempotencyKey, waitSeconds: 50, parallelism: 2, ...more });
  const withRuns =
    (step) =>
    ({ toolResults }) =>
      step(...new Set(toolResults.join().match(/(?<=runId\\?":\\?")\w+/g)));
  const added = `sed 's/-4 days/1.5e9 days/' ${skill}/evals/cases/impossible-date.yaml > ${skill}/evals/cases/absurd-date.yaml`;
  return {
    workflow: host.openWorkflow(),
    lint: use("lint", { path: skill }),
    add: host.shell(`${added} && echo '    - evals/cases/absurd-date.yaml' >> ${skill}/evals/eval.yaml`),
    validate: use("validate", { path: skill }),
    baseline: job("start", "baseline"),
    results: withRuns((runId) => use("results", { runId })),
    revise: host.shell(`cp revised.md ${skill}/SKILL.md`),
    revised: job("start", "revised"),
    compare: withRuns((before, after) => use("compare", { before, after })),
    gate: withRuns((against) => job("gate", "gate", { against })),
    holdouts: withRuns((against) => job("start", "holdouts", { against, holdout: true })),
  };
}

for (const [name, host] of Object.entries(hosts)) {
  test(`${name} finds the installed workflow, and completes the loop through the registered server`, async (t) => {
    const steps = loop(host);
    const script = [...Object.values(steps), "The skill is improved."];
    const project = await evaluator(t, (request) =>
      request.protocol === "ollama" ? refundModel(project) : script[request.step],
    );
    fs.cpSync(join(example, "weak"), project.path("skills"), { recursive: true });
    fs.cpSync(join(example, "revised/refund-policy/SKILL.md"), project.path("revised.md"));
    const { registration } = project.hone(["setup", "--host", name, "--json"], { status: 0 }).json;

    const options = {
      launcher: ["/bin/sh", "-c"],
      env: { PATH: agentPath(project), CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    };
    await project.finish([registration], options);
    host.prepare(project);
    assert.match((await project.finish([`exec ${host.command}`], options)).stdout, /The skill is improved/);

    const asked = project.model.requests.filter(
      ({ protocol, tools }) => protocol !== "ollama" && tools.length > 0,
    );
    assert.match(asked[0].text, /^- skilled-improve: /m);
    const { toolResults, text } = asked.at(-1);
    assert.match(text, /Never weaken a check to pass/);
    const said = Object.fromEntries(
      Object.keys(steps).map((step, index) => [step, toolResults[index].replaceAll("\\", "")]),
    );
    assert.match(said.lint, /"valid":true/);
    assert.match(said.validate, /"holdouts":10,"caseCount":19/);
    assert.match(said.baseline, /6 of 19 trials passed/);
    assert.match(said.results, /"caseId":"opened","status":"FAIL".*"answer":"APPROVE"/);
    assert.match(said.revised, /19 of 19 trials passed/);
    assert.match(said.compare, /"regressions":0,"improvements":13/);
    assert.match(said.gate, /"verdict":"passed"/);
    assert.match(
      said.holdouts,
      /10 of 10 holdout runs passed.*\+70 points against the version of run.*"uses":1/,
    );
    assert.doesNotMatch(text, /espresso/);
  });
}
