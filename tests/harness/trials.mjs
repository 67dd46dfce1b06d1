// Runs the suite of an evaluator and reads the trials that it saved, for tests of engines and environments.
import assert from "node:assert/strict";

/** `box.suite`, by default with one case. A case with no input has the prompt "Go". */
export function writeSuite(box, { cases = { one: {} }, ...fields }) {
  const whole = Object.entries(cases).map(([id, subject]) => [id, { input: { prompt: "Go" }, ...subject }]);
  return box.suite(Object.fromEntries(whole), fields);
}

export const turns = (...texts) => ({
  input: { turns: texts.map((content) => ({ role: "user", content })) },
});

/** A custom engine that is this shell text, and answers with what that prints. */
export const inlineEngine = (script, custom = {}) => ({
  name: "script",
  custom: {
    transport: "local",
    response_format: "text",
    local: { command: "sh", args: ["-c", script] },
    ...custom,
  },
});

function readTrial(box, path) {
  const { result, transcript, changes } = JSON.parse(box.read(path));
  const ofRole = (role) => transcript.filter((entry) => entry.role === role);
  return {
    ...result,
    folder: path.replace(/\/trial\.json$/, ""),
    transcript,
    changed: changes.map((change) => change.path),
    calls: ofRole("tool_call").map((entry) => entry.tool_call),
    results: ofRole("tool_result").map((entry) => entry.tool_result),
    remarks: ofRole("error").map((entry) => entry.content),
  };
}

let runs = 0;

/** Runs the suite. To what `finish` gives, it adds `trials`, the first as `trial`, and all that was `saved`. */
export async function evaluate(box, flags = [], options = {}) {
  const folder = `../reports-${++runs}`;
  const run = await box.evaluate(["--output-dir", folder, ...flags], options);
  const files = box.exists(folder) ? box.list(folder).map((path) => `${folder}/${path}`) : [];
  const trials = files.filter((path) => path.endsWith("/trial.json")).map((path) => readTrial(box, path));
  const saved = files.map((path) => box.read(path)).join("\n");
  return Object.assign(run, { trials, trial: trials[0], saved, output: run.stdout + run.stderr });
}

/** Asserts that the first trial is an ERROR, and why, and returns the run. */
export async function assertErrs(box, pattern, flags = [], options = {}) {
  const run = await evaluate(box, flags, { status: 2, ...options });
  assert.equal(run.trial?.status, "ERROR", run.output);
  assert.match(`${run.trial.error}\n${run.trial.hone.hint ?? ""}`, pattern);
  return run;
}

/** The same, for an error that stops the whole run. */
export async function assertFatal(box, pattern, flags, options) {
  const run = await assertErrs(box, pattern, flags, options);
  assert.equal(run.trial.hone.fatal, true);
  return run;
}
