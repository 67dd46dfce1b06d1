// The pinned coding agents. Run them only behind `confineToLoopback`, with a scratch HOME and made-up keys.
import { dirname } from "node:path";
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
    sandbox.link(`../agents/bin/${name}`, program);
  return [sandbox.path("../agents/bin"), dirname(process.execPath), "/usr/bin", "/bin"].join(":");
}
