// `hone eval` on the skill `tables`, with a shell script for an agent, or hone's engine and a scripted model.
import assert from "node:assert/strict";
import fs from "node:fs";
import { Runner } from "./running.mjs";
import { scriptedModel } from "./scripted-model.mjs";

/** The `engine` of a suite that runs on the scripted model. */
export const honeEngine = { name: "hone" };

/** The `engine` that runs evals/agent.sh in the workspace, with $PROMPT, $CASE and $ARM. What it prints is its answer. */
export const shellEngine = (more = {}) => ({
  name: "shell",
  custom: {
    transport: "local",
    response_format: "text",
    env: Object.fromEntries(
      Object.entries({ PROMPT: "prompt", CASE: "case_id", ARM: "variant" }).map(([name, value]) => [
        name,
        `\${${value}}`,
      ]),
    ),
    local: { command: "sh", args: ["evals/agent.sh"] },
    ...more,
  },
});

/** A case whose answer must contain `wanted`. The default agent repeats the prompt, so by default it passes. */
export const saying = (prompt, wanted = prompt) => ({
  input: { prompt },
  expect: { must_contain: [wanted] },
});

/** An `agent` that runs each prompt as shell commands. */
export const obedient = 'eval "$PROMPT"';

/** A case with this prompt, and any other fields. */
export const asking = (prompt, fields = {}) => ({ input: { prompt }, ...fields });

/** A case's `judge` field, for a judge of rules. */
export const rules = (success, failure = []) => ({ judge: { type: "rule_based", success, failure } });

/** The same for a model judge. */
export const criteria = (list, more = {}) => ({ judge: { type: "agent_judge", criteria: list, ...more } });

export const isForJudge = (request) => request.text.includes("You grade the work of an AI agent");

/** A model judge's reply, with one verdict for each criterion. */
export const judgement = (...verdicts) =>
  JSON.stringify({
    results: verdicts.map((passed, index) => ({
      criterion_id: `criterion-${index + 1}`,
      passed,
      evidence: [`seen ${index + 1}`],
      failures: passed ? [] : [`missed ${index + 1}`],
    })),
  });

class Evaluator extends Runner {
  /**
   * Writes the suite of `skill`. `cases` is from an id to a case, or to the text of its file. `agent` is the shell
   * engine's script, and `casesFields` goes beside `cases.files`. The rest are fields of eval.yaml.
   */
  suite(cases, { skill = "tables", agent = 'printf %s "$PROMPT"', casesFields, ...fields } = {}) {
    const files = Object.keys(cases).map((id) => `evals/cases/${id}.yaml`);
    const yaml = (value) => (typeof value === "string" ? value : `${JSON.stringify(value, null, 2)}\n`);
    for (const [index, subject] of Object.values(cases).entries())
      this.write({ [`${skill}/${files[index]}`]: yaml(subject) });
    return this.script(`${skill}/evals/agent.sh`, agent).write({
      [`${skill}/evals/eval.yaml`]: yaml({
        schema_version: "v1alpha1",
        environment: { type: "none" },
        engine: shellEngine(),
        cases: { files, ...casesFields },
        ...fields,
      }),
    });
  }

  /** Runs `hone eval run tables FLAGS` to its end, and asserts its exit status. */
  evaluate(flags = [], options = {}) {
    return this.finish(["eval", "run", "tables", ...flags], options);
  }

  /** Writes a suite and runs it. Each id starts with the status that its case must get, as "fail-typo" does. */
  async grades(cases, fields = {}, flags = []) {
    const wanted = Object.keys(cases).map((id) => [id, id.split("-")[0].toUpperCase()]);
    const run = await this.suite(cases, { agent: obedient, ...fields }).launch([
      "eval",
      "run",
      "tables",
      ...flags,
    ]).ended;
    const output = run.stdout + run.stderr;
    assert.ok(this.iterations.length > 0, output);
    assert.deepEqual({ ...this.statuses(), output }, { ...Object.fromEntries(wanted), output });
    assert.equal(
      run.status,
      Math.max(...wanted.map(([, status]) => ["PASS", "FAIL", "ERROR"].indexOf(status))),
      output,
    );
    return run;
  }

  /** The folder of reports: that of iteration N, or one such as "pooled-1-3". By default the newest iteration. */
  folder(which = this.iterations.at(-1)) {
    return `tables-workspace/${typeof which === "number" ? `iteration-${which}` : which}`;
  }

  /** The numbers of the iterations so far. */
  get iterations() {
    return (this.exists("tables-workspace") ? fs.readdirSync(this.path("tables-workspace")) : [])
      .flatMap((name) => name.match(/^iteration-(\d+)$/)?.[1] ?? [])
      .map(Number)
      .sort((first, second) => first - second);
  }

  /** A JSON file of that folder. */
  report(name = "result.json", which = undefined) {
    return JSON.parse(this.read(`${this.folder(which)}/${name}`));
  }

  /** A case's row of the newest result.json. */
  row(id, arm = "with_skill") {
    return this.report().case_results.find((row) => row.case_id === id && row.configuration === arm);
  }

  /** From each case's id to its status. */
  statuses(arm = "with_skill", which = undefined) {
    const rows = this.report("result.json", which).case_results.filter((row) => row.configuration === arm);
    return Object.fromEntries(rows.map((row) => [row.case_id, row.status]));
  }
}

/** `script` and `options` are the scripted model's. */
export async function evaluator(context, script = ["Done."], options = {}) {
  return new Evaluator(context, await scriptedModel(context, script, options));
}
