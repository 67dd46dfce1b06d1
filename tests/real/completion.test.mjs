import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { peerProgram } from "../peers/programs.mjs";
import { initializedWorkspace } from "./support.mjs";

// What is typed, and the last word after Tab.
const completions = [
  ["hone bui", "build"],
  ["hone build --typ", "--typecheck"],
  ["hone build sta", "starter"],
  ["hone lint --target gem", "gemini"],
  ["hone lint --baseline READ", "README.md"],
];
const typed = completions.map(([line]) => line);
const expected = completions.map(([line, word]) => line.replace(/\S+$/, word));

function completeInZsh(sandbox, setUp) {
  sandbox.write({ "../home/.zshrc": `autoload -U compinit\n${setUp}\n` });
  const script = join(import.meta.dirname, "press-tab.zsh");
  const env = { TERM: "xterm", ZSH: peerProgram("zsh") };
  sandbox.run(peerProgram("zsh"), ["-f", script, ...typed], { env, status: 0, timeout: 30_000 });
  return sandbox.read("../home/completed").trim().split(/ *\n/);
}

test("zsh completes with the script sourced", (context) => {
  const sandbox = initializedWorkspace(context);
  assert.deepEqual(completeInZsh(sandbox, "compinit -u\nsource <(hone completion zsh)"), expected);
});

test("zsh completes with the script on fpath", (context) => {
  const sandbox = initializedWorkspace(context);
  sandbox.write({ "../home/functions/_hone": sandbox.hone(["completion", "zsh"], { status: 0 }).stdout });
  assert.deepEqual(completeInZsh(sandbox, "fpath=(~/functions $fpath)\ncompinit -u"), expected);
});

test("fish completes with the script in its completions folder", (context) => {
  const sandbox = initializedWorkspace(context);
  const script = sandbox.hone(["completion", "fish"], { status: 0 }).stdout;
  sandbox.write({ "../home/.config/fish/completions/hone.fish": script });
  for (const [line, word] of completions) {
    const { stdout } = sandbox.run(peerProgram("fish"), ["-c", "complete -C $argv[1]", line], { status: 0 });
    assert.equal(stdout.replace(/\t.*/g, ""), `${word}\n`, line);
  }
});
