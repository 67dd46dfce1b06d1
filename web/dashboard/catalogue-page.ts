import { element, fill } from "../shared/dom";
import { getCatalogue, type SkillSummary } from "./api";
import { addressOf, logoOf, problemNotice, readinessOf } from "./skill-parts";
import { counted } from "./widgets";

function cardOf(skill: SkillSummary): HTMLElement {
  return element(
    "a",
    { class: "card skill", href: addressOf("skills", skill.name) },
    element(
      "div",
      "identity",
      logoOf(skill),
      element("div", {}, element("h2", {}, skill.title), element("code", {}, skill.name)),
    ),
    element("p", {}, skill.description),
    element("footer", {}, readinessOf(skill), skill.actionCount > 0 && counted(skill.actionCount, "action")),
  );
}

function endpoint(label: string, path: string): HTMLElement {
  return element(
    "div",
    {},
    element("dt", {}, label),
    element("dd", {}, element("code", {}, new URL(path, location.href).href)),
  );
}

export async function cataloguePage(): Promise<HTMLElement> {
  const { skills, problems } = await getCatalogue();
  const cards = skills.map((skill) => ({
    card: cardOf(skill),
    words: `${skill.name} ${skill.title} ${skill.description}`.toLowerCase(),
  }));
  const grid = element("div", "grid");
  const search = element("input", {
    type: "search",
    placeholder: "Filter skills",
    "aria-label": "Filter skills",
  });
  function show() {
    const matches = cards.filter(({ words }) => words.includes(search.value.trim().toLowerCase()));
    fill(
      grid,
      matches.map(({ card }) => card),
      matches.length === 0 && element("p", "empty", "No skill matches."),
    );
  }
  search.addEventListener("input", show);
  show();

  const actions = skills.reduce((sum, skill) => sum + skill.actionCount, 0);
  const summary = element("p", {}, `${counted(skills.length, "skill")} with ${counted(actions, "action")}`);
  return element(
    "main",
    {},
    element("div", "page-head", element("div", {}, element("h1", {}, "Skills"), summary), search),
    element(
      "dl",
      "card endpoints",
      endpoint("MCP", "mcp"),
      endpoint("GraphQL", "api/graphql"),
      endpoint("HTTP", "execute"),
    ),
    problemNotice(problems),
    grid,
  );
}
