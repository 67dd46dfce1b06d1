// A trial's gates, and each judge's assertions, with their evidence.
import { type Child, element } from "../shared/dom";
import type { Assertion, Judge, List, Result } from "./data";
import { badge, inline, listed, mark, passage, statusTones } from "./parts";
import { statusWords } from "./words";

const judgeKinds = new Map([
  ["rule_based", "rules"],
  ["script", "a script"],
  ["agent_judge", "a model"],
]);

function check({ status, text, evidence, isIdle }: Assertion) {
  return element(
    "li",
    "check",
    mark(status),
    element(
      "div",
      {},
      element("p", {}, inline(text)),
      evidence && passage(evidence, status === "FAIL" ? "evidence bad" : "evidence"),
      isIdle && element("p", "evidence warning", "A weak check: it passes as well without the skill"),
    ),
  );
}

const checkList = (checks: List<Assertion>) => element("ul", "checks", listed(checks, "check", check));

function judgeView({ id, type, status, reason, assertions }: Judge): Child {
  if (assertions.length === 0 && status === "PASS" && !id) return undefined;
  const kind = judgeKinds.get(type) ?? type;
  const why = reason === "expect_gate_failed" ? "Not judged, since a gate failed." : reason;
  return [
    element(
      "h5",
      {},
      id ? `Judge ${id}` : "Judge",
      kind && `, by ${kind}`,
      badge(statusTones[status], statusWords[status]),
    ),
    why && passage(why, "evidence"),
    checkList(assertions),
  ];
}

export function checksView({ gates, judges }: Result): Child {
  const parts = [
    gates.length > 0 && [element("h5", {}, "Gates"), checkList(gates)],
    listed(judges, "judge", judgeView),
  ];
  const view = element("div", {}, parts);
  return view.hasChildNodes() && view;
}
