// The skill `tables` with a suite, on hone's own engine and a scripted model. A case's prompt is its id, and it
// passes if the answer is "right". The model can tell versions of the skill apart by their description.
import { runner } from "./running.mjs";
import { skillText } from "./sandbox.mjs";

export const version = (name) => skillText("tables", { description: `Converts tables, as version-${name}.` });

export const caseText = (id, checks = { expect: { must_contain: ["right"] } }) =>
  JSON.stringify({ input: { prompt: id }, ...checks });

export function suiteFiles(ids, settings = {}, folder = "tables") {
  const suite = {
    schema_version: "v1alpha1",
    environment: { type: "none" },
    engine: { name: "hone", model: { provider: "openai", name: "scripted" } },
    cases: { files: ids.map((id) => `evals/cases/${id}.yaml`) },
    report: { formats: ["markdown"] },
    ...settings,
  };
  return {
    [`${folder}/evals/eval.yaml`]: JSON.stringify(suite),
    ...Object.fromEntries(ids.map((id) => [`${folder}/evals/cases/${id}.yaml`, caseText(id)])),
  };
}

/**
 * `answer({ id, version, run })` gives true, false or a step of the model. `version` is undefined without the
 * skill, and `run` counts from 0 for each case and version. It is `project.answer`, and may be replaced.
 */
export async function evaluated(context, ids, answer = () => true) {
  const runs = new Map();
  const project = await runner(context, (request) => {
    const asked = { id: request.prompt, version: /version-(\w+)/.exec(request.text)?.[1] };
    const key = JSON.stringify(asked);
    runs.set(key, (runs.get(key) ?? -1) + 1);
    const step = project.answer({ ...asked, run: runs.get(key) });
    return typeof step === "boolean" ? (step ? "right" : "wrong") : step;
  });
  project.answer = answer;
  project.readJson = (path) => JSON.parse(project.read(path));
  /** Runs the suite into `folder`, whatever comes of it. */
  project.evaluate = (folder, ...flags) =>
    project.launch(["eval", "run", "tables", "--output-dir", folder, ...flags]).ended;
  return project.write({
    "tables/SKILL.md": version("new"),
    "old/SKILL.md": version("old"),
    ...suiteFiles(ids),
  });
}

/** A refusal that is neither retried nor the end of a run. */
export const outage = { status: 400, message: "the model is out" };
export const expiredLogin = { status: 401, message: "invalid API key" };
