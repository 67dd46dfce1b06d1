import { UserInputError, writeResult } from "hone/runtime";
import { apply, type Change } from "../github.js";
import { type Issue, includesLabel, issuePath, labelNames, readIssue } from "../issues.js";
import { defineCommand, dryRunOption, numberOption } from "../options.js";

export const label = defineCommand({
  name: "label",
  description: "Add and remove an issue's labels",
  args: {
    number: numberOption,
    add: { type: "list", desc: "A label to add; repeat for several" },
    remove: { type: "list", desc: "A label to remove; repeat for several" },
    "dry-run": dryRunOption,
  },
  async handler(args) {
    const path = issuePath(args);
    checkLabels(args.add, args.remove);
    let labels = labelNames((await readIssue(path)).labels);
    const added = args.add.filter((name) => !includesLabel(labels, name));
    const removed = labels.filter((name) => includesLabel(args.remove, name));
    const requests = planChanges(path, added, removed);
    if (args["dry-run"]) return writeResult({ ok: true, dryRun: true, requests });
    for (const change of requests) labels = labelNames(await apply<Issue["labels"]>(change));
    writeResult({ ok: true, added, removed, labels });
  },
});

function checkLabels(add: string[], remove: string[]): void {
  if (add.length + remove.length === 0) throw new UserInputError("Give at least one --add or --remove");
  const both = add.find((name) => includesLabel(remove, name));
  if (both !== undefined) throw new UserInputError(`The label ${both} is in both --add and --remove`);
}

/** Replacing the whole set would take one request, but would undo what someone else changed meanwhile. */
function planChanges(path: string, added: string[], removed: string[]): Change[] {
  const addition: Change = { method: "POST", path: `${path}/labels`, body: { labels: added } };
  const removal = (name: string): Change => ({
    method: "DELETE",
    path: `${path}/labels/${encodeURIComponent(name)}`,
  });
  return [...(added.length > 0 ? [addition] : []), ...removed.map(removal)];
}
