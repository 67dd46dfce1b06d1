// The skill `tables` with a suite, on hone's own engine and a scripted model. A case's prompt is its id, and it
// passes if the answer is "right". The model can tell versions of the skill apart by their description.
import { evaluator, saying } from "./evaluating.mjs";
import { skillText } from "./sandbox.mjs";

export const version = (name) => skillText("tables", { description: `Converts tables, as version-${name}.` });

export const caseText = (prompt, checks) =>
  JSON.stringify(checks ? { input: { prompt }, ...checks } : saying(prompt, "right"));

export function withCases(project, ids, fields = {}) {
  return project.suite(Object.fromEntries(ids.map((id) => [id, caseText(id)])), {
    engine: { name: "hone", model: { provider: "openai", name: "scripted" } },
    report: { formats: ["markdown"] },
    ...fields,
  });
}

/**
 * `answer({ id, version, run })` gives true, false or a step of the model. `version` is undefined without the
 * skill, and `run` counts from 0 for each case and version. It is `project.answer`, and may be replaced.
 */
export async function evaluated(context, ids, answer = () => true) {
  const runs = new Map();
  const project = await evaluator(context, (request) => {
    const asked = { id: request.prompt, version: /version-(\w+)/.exec(request.text)?.[1] };
    const key = JSON.stringify(asked);
    runs.set(key, (runs.get(key) ?? -1) + 1);
    const step = project.answer({ ...asked, run: runs.get(key) });
    if (typeof step !== "boolean") return step;
    return step ? "right" : "wrong";
  });
  project.answer = answer;
  project.readJson = (path) => JSON.parse(project.read(path));
  /** Runs the suite into `folder`, whatever comes of it. */
  project.runInto = (folder, ...flags) =>
    project.launch(["eval", "run", "tables", "--output-dir", folder, ...flags]).ended;
  return withCases(project, ids).write({ "tables/SKILL.md": version("new"), "old/SKILL.md": version("old") });
}

/** A refusal that is neither retried nor the end of a run. */
export const outage = { status: 400, message: "the model is out" };
export const expiredLogin = { status: 401, message: "invalid API key" };
