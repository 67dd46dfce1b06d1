// Compares `hone lint --target spec` with skills-ref, the specification's reference validator.
import { dirname, join } from "node:path";
import { peerProgram } from "./programs.mjs";

function errorsOfSkillsRef(sandbox, folders) {
  sandbox.write({ "folders.json": JSON.stringify(folders) });
  const script = join(import.meta.dirname, "skills_ref_errors.py");
  return sandbox.run(peerProgram("python"), [script, "folders.json"], { status: 0, timeout: 600_000 }).json;
}

/** For each of `folders`, which lie in `tree`: skills-ref's error messages, and the rules of hone's errors. */
export function judgeWithBoth(sandbox, tree, folders) {
  const { findings } = sandbox.hone(["lint", "--target", "spec", "--json", tree]).json;
  const errors = findings.filter((finding) => finding.level === "error");
  const byFolder = Map.groupBy(errors, (error) => dirname(sandbox.path(error.path)));
  return errorsOfSkillsRef(sandbox, folders).map((theirs, index) => {
    const rules = (byFolder.get(folders[index]) ?? []).map((error) => error.rule);
    return { folder: folders[index], theirs, ours: [...new Set(rules)].sort() };
  });
}
