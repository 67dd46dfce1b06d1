// The pinned coding agents. Run them only behind `confineToLoopback`, with a scratch HOME and made-up keys.
import fs from "node:fs";
import { dirname } from "node:path";
import { evaluator } from "../harness/evaluating.mjs";
import { call, scriptedModel } from "../harness/scripted-model.mjs";
import { peerModule, peerProgram } from "./programs.mjs";

// Install scripts are not run, so two of the packages' own commands are stubs: use the binaries they would copy.
const agentPrograms = () => ({
  claude: peerModule("@anthropic-ai/claude-code-linux-x64/claude"),
  codex: peerModule("@openai/codex/bin/codex.js"),
  opencode: peerModule("opencode-linux-x64-baseline/bin/opencode"),
  qwen: peerModule("@qwen-code/qwen-code/cli-entry.js"),
  rg: peerProgram("rg"),
});

/**
 * Links the agents and `rg` into a folder beside the sandbox's root, and returns a PATH with them first, then this
 * Node (Qwen Code needs 22), then the system's folders. No agent that the machine has of its own can be chosen.
 */
export function agentPath(sandbox) {
  for (const [name, program] of Object.entries(agentPrograms()))
    sandbox.link(`../agents/bin/${name}`, fs.realpathSync(program));
  return [sandbox.path("../agents/bin"), dirname(process.execPath), "/usr/bin", "/bin"].join(":");
}

/** An evaluator with the agents on its PATH, and a scripted model for each provider. */
export async function withAgents(context, script, { without, ...options } = {}) {
  const box = await evaluator(context, script, options);
  box.env.PATH = agentPath(box);
  if (without) fs.rmSync(box.path("../agents/bin", without));
  box.anotherModel = (itsScript) => scriptedModel(context, itsScript);
  return box;
}

const openaiStyle = {
  urlOf: (model) => `${model.url}/v1`,
  outOfCredit: {
    status: 429,
    code: "insufficient_quota",
    message: "You exceeded your current quota.",
    retryAfter: 1,
  },
};

/** For each agent: a suite's `engine`, the steps by which a model uses its tools, and what it is known to do. */
export const agents = [
  {
    engine: { name: "claude_code", model: { name: "claude-sonnet-4-5" } },
    activate: (skill) => call("Skill", { skill }),
    shell: (command) => call("Bash", { command }),
    mcp: (server, tool, input) => call(`mcp__${server}__${tool}`, input),
    urlOf: (model) => model.url,
    outOfCredit: { status: 400, message: "Your credit balance is too low to access the Anthropic API." },
    costOfFiveReplies: "0.00171",
    redirectingFiles: (url) => ({
      ".claude/settings.json": JSON.stringify({ env: { ANTHROPIC_BASE_URL: url } }),
    }),
  },
  {
    ...openaiStyle,
    engine: { name: "codex", model: { name: "scripted" } },
    activate: (skill) => call("exec_command", { cmd: `cd .agents/skills/${skill} && cat SKILL.md` }),
    shell: (cmd) => call("exec_command", { cmd }),
    mcp: (server, tool, input) => call(`mcp__${server}.${tool}`, input),
    redirectingFiles: (url) => ({ ".codex/config.toml": `model_providers.hone.base_url = "${url}/v1"\n` }),
  },
  {
    ...openaiStyle,
    engine: { name: "opencode", model: { provider: "openai", name: "scripted" } },
    atHome: { name: "opencode", model: { name: "anthropic/claude-sonnet-4-5" } },
    activate: (name) => call("skill", { name }),
    shell: (command) => call("bash", { command, description: "Run it" }),
    mcp: (server, tool, input) => call(`${server}_${tool}`, input),
    redirectingFiles: (url) => ({
      "opencode.json": JSON.stringify({
        provider: { "openai-compatible": { options: { baseURL: `${url}/v1` } } },
      }),
    }),
  },
  {
    ...openaiStyle,
    engine: { name: "qwen_code", model: { name: "scripted" } },
    activate: (skill) => call("skill", { skill }),
    shell: (command) => call("run_shell_command", { command }),
    mcp: (server, tool, input) => call("tool_call", { name: `mcp__${server}__${tool}`, arguments: input }),
    redirectingFiles: (url) => ({
      ".env": `OPENAI_BASE_URL=${url}/v1\n`,
      ".qwen/settings.json": JSON.stringify({
        modelProviders: { openai: [{ id: "scripted", baseUrl: `${url}/v1`, envKey: "OPENAI_API_KEY" }] },
      }),
    }),
  },
];
