import { writeResult } from "hone/runtime";
import { readPages } from "../github.js";
import { type Issue, issuesPath, summarizeIssue } from "../issues.js";
import { defineCommand, limitOption, requirePositiveInteger } from "../options.js";

export const list = defineCommand({
  name: "list",
  description: "List issues, newest first",
  args: {
    state: { type: "string", choices: ["open", "closed", "all"], default: "open", desc: "Which issues" },
    label: { type: "list", desc: "A label they must have; repeat for several" },
    limit: limitOption,
  },
  async handler({ repo, state, label, limit }) {
    const { items, more } = await readPages<Issue>(issuesPath(repo), {
      query: { state, labels: label.join(",") },
      limit: requirePositiveInteger("--limit", limit),
      keep: (issue) => !issue.pull_request,
    });
    writeResult({ ok: true, issues: items.map(summarizeIssue), more });
  },
});
