// The contenders that several jobs share.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { program, repository } from "../tests/harness/sandbox.mjs";
import { skillKitsFolder } from "../tests/peers/programs.mjs";
import { command } from "./command.mjs";

export function emptyProgram() {
  const [name, path] = ["an empty C++ program", join(repository, "build/empty-program")];
  return existsSync(path) ? command(name, [path], { runs: 20 }) : { name, missing: "`make bench` builds it" };
}

/** Gives hone and skill-kits the same job. `contender` gets a tool's name and the words that start it. */
export function againstSkillKits(contender) {
  const peer = process.env.SKILL_KITS
    ? contender("skill-kits", [process.execPath, join(skillKitsFolder(), "dist/bin.js")])
    : { name: "skill-kits", missing: "SKILL_KITS is not set" };
  return { hone: contender("hone", [program]), peers: [peer] };
}
