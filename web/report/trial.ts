// One trial, in sections that line up with those of the trial beside it.
import { type Child, element } from "../shared/dom";
import { changesView } from "./changes";
import { checksView } from "./checks";
import { transcriptView, turnsView } from "./conversation";
import { evidenceOf, overview, type Result, type Run, resultOf, type Spending } from "./data";
import { facts, inline, listed, passage } from "./parts";
import { dollars, duration, number, rounded, size, tokensIn } from "./words";

export const sectionsInTrial = 6;

const section = (title: string, body: Child) =>
  element("section", {}, body && [element("h4", {}, title), body]);
const remark = (...text: Child[]) => element("p", "muted", text);
const leftOut = () => `Left out, to hold this page to ${size(overview.leftOut.limit)}.`;

function tokens({ tokens }: Spending) {
  if (!tokens) return undefined;
  const cached = tokens.cached > 0 ? ` (${rounded(tokens.cached)} cached)` : "";
  return `${rounded(tokens.input)} in${cached}, ${rounded(tokens.output)} out`;
}

function judging({ judgeMilliseconds, judgeSpent }: Result) {
  const total = tokensIn(judgeSpent);
  if (!total) return undefined;
  const cost = judgeSpent.cost ? `, ${dollars(judgeSpent.cost)}` : "";
  return `${duration(judgeMilliseconds)}, ${rounded(total)} tokens${cost}`;
}

function outcome(result: Result, run: Run): Child {
  const { spent, activated } = result;
  return [
    result.error &&
      element("div", "notice warning", passage(result.error), result.hint && remark(inline(result.hint))),
    facts({
      Time: duration(result.milliseconds),
      Tokens: tokens(spent),
      Cost: spent.cost ? dollars(spent.cost) : undefined,
      Judging: judging(result),
      Activated: activated.length > 0 && listed(activated, "skill", (name) => element("p", {}, inline(name))),
      Reused: run.isReused && "from an earlier run",
      Attempts: result.attempts > 1 && number(result.attempts),
      "Exit code": result.exitCode !== 0 && String(result.exitCode),
      Model: result.model && !overview.model.endsWith(String(result.model)) && inline(result.model),
    }),
  ];
}

function answer({ turns, response }: Result, run: Run) {
  if (turns.length > 0) return section("Turns", turnsView(turns));
  return section(
    "Answer",
    response ? passage(response, "answer") : run.status !== "ERROR" && remark("It gave none."),
  );
}

function evidenceSections(run: Run, { folder }: Result) {
  const evidence = evidenceOf(run);
  const saved = folder && remark("It is saved in ", element("code", {}, inline(folder)), ".");
  if (!evidence) return [section("Transcript", saved && [remark(leftOut()), saved])];
  if ("problem" in evidence)
    return [section("Transcript", remark(`It cannot be shown: ${evidence.problem}.`))];
  return [
    section("Transcript", evidence.transcript.length > 0 && transcriptView(evidence.transcript)),
    section("File changes", changesView(evidence)),
    section("The engine's stderr", evidence.stderr && passage(evidence.stderr, "code")),
  ];
}

/** At most `sectionsInTrial`. */
export function trialSections(run: Run): Child {
  const result = resultOf(run);
  if (!result) return element("section", {}, remark(leftOut()));
  const checks = checksView(result) || (run.status === "PASS" && remark("This case checks nothing."));
  return [
    element("section", {}, outcome(result, run)),
    section("Checks", checks),
    answer(result, run),
    evidenceSections(run, result),
  ];
}
