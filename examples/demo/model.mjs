// Plays the agent's model in the demo's evaluation. It follows this script, and understands nothing.
import { call, ScriptedModel } from "../../tests/harness/scripted-model.mjs";
import { REPOSITORY } from "./api.mjs";

const SCRIPT = "node .agents/skills/github-issues/scripts/main.mjs";

function summarise(output) {
  const { issues, status } = JSON.parse(output.split("\n")[0]);
  if (status === 404) return "That issue does not exist.";
  return issues.map(({ number, title }) => `- #${number} ${title}`).join("\n");
}

function nextStep({ prompt, tools, toolResults, step }) {
  if (!prompt.includes(REPOSITORY)) return "17 times 3 is 51.";
  if (!tools.some(({ name }) => name === "activate_skill")) return "I have no way to reach GitHub.";
  if (step === 0) return call("activate_skill", { name: "github-issues" });
  const words = prompt.includes("99") ? "show --number 99" : "list";
  if (step === 1) return call("run_command", { command: `${SCRIPT} ${words} --repo ${REPOSITORY}` });
  return summarise(toolResults.at(-1));
}

export const startModel = () => new ScriptedModel(nextStep, { record: false }).listen();
