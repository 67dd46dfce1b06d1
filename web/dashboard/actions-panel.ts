import { button, type Child, element, fill } from "../shared/dom";
import { actionForm } from "./action-form";
import type { Action, Skill } from "./api";
import { addressOf } from "./skill-parts";
import { badge } from "./widgets";

const effectOf = ({ effect }: Action): Child =>
  effect !== "unstated" && badge(effect === "write" ? "warning" : "plain", effect);

function detailOf(skill: Skill, action: Action): Child[] {
  const name = (label: string, value: string) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, element("code", {}, value)));
  return [
    element(
      "div",
      {},
      element("h2", {}, element("code", {}, action.name), effectOf(action)),
      element("p", {}, action.description),
    ),
    element("dl", "names", name("MCP", action.tool), name("GraphQL", action.field)),
    actionForm(skill.name, action),
  ];
}

export function actionsPanel(skill: Skill, wanted: string | undefined): HTMLElement {
  const detail = element("section", "card panel");
  const buttons = new Map(
    skill.actions.map((action) => {
      function click() {
        history.replaceState(null, "", addressOf("skills", skill.name, "actions", action.name));
        choose(action);
      }
      return [action, button({}, click, element("code", {}, action.name), effectOf(action))];
    }),
  );
  function choose(chosen: Action) {
    for (const [action, each] of buttons) each.ariaCurrent = action === chosen ? "true" : null;
    fill(detail, detailOf(skill, chosen));
  }
  const first = skill.actions.find(({ name }) => name === wanted) ?? skill.actions[0];
  if (first) choose(first);
  return element(
    "div",
    "actions",
    element("nav", { class: "card", "aria-label": "Actions" }, ...buttons.values()),
    detail,
  );
}
