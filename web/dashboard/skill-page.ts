import { element, fill } from "../shared/dom";
import { accessPanel } from "./access-panel";
import { actionsPanel } from "./actions-panel";
import { getCatalogue, getSkill, type Skill } from "./api";
import { markdown } from "./markdown";
import { addressOf, logoOf, problemNotice, readinessOf } from "./skill-parts";

interface Tab {
  id: string;
  label: string;
  content(): HTMLElement;
}

function headOf(skill: Skill): HTMLElement {
  const version = skill.version && element("span", "kind", skill.version);
  const title = element("h1", {}, skill.title, version, readinessOf(skill));
  return element(
    "div",
    "skill-head",
    logoOf(skill),
    element("div", {}, title, element("p", {}, skill.description)),
  );
}

export async function skillPage(name: string, tabId?: string, action?: string): Promise<HTMLElement> {
  const [first, { problems }] = await Promise.all([getSkill(name), getCatalogue()]);
  const page = element("main");

  function tabsOf(skill: Skill): Tab[] {
    const doc = () => element("div", "card panel", markdown(skill.doc || "This skill has no instructions."));
    const docs = { id: "docs", label: "Docs", content: doc };
    if (skill.actions.length === 0) return [docs];
    return [
      { id: "actions", label: "Actions", content: () => actionsPanel(skill, action) },
      { id: "access", label: "Credentials and hosts", content: () => accessPanel(skill, show) },
      docs,
    ];
  }

  function show(skill: Skill) {
    const tabs = tabsOf(skill);
    const open = tabs.find(({ id }) => id === tabId) ?? tabs[0];
    const links = tabs.map((tab) =>
      element(
        "a",
        { href: addressOf("skills", name, tab.id), "aria-current": tab === open && "page" },
        tab.label,
      ),
    );
    const own = problemNotice(problems.filter((problem) => problem.skill === name));
    fill(
      page,
      headOf(skill),
      own,
      element("nav", { class: "tabs", "aria-label": "Sections" }, links),
      open?.content(),
    );
  }

  show(first);
  return page;
}
