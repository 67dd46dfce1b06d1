// A skill's credentials, beside the hosts that they could be sent to. Values go in and never come back.

import { button, type Child, element } from "../shared/dom";
import { type CredentialField, changeCredentials, type Host, type Skill } from "./api";
import { badge, field, form, messageOf, notice, type Tone } from "./widgets";

const states: Record<CredentialField["state"], [Tone, string]> = {
  unset: ["plain", "Not set"],
  stored: ["good", "Stored"],
  environment: ["good", "From the environment"],
  withheld: ["bad", "Withheld until set again"],
};

const sources: Record<Host["source"], string> = {
  skill: "named by the skill",
  credential: "from a credential",
  user: "allowed by you",
};

function inputFor({
  kind,
  secret,
  placeholder,
  state,
}: CredentialField): HTMLInputElement | HTMLTextAreaElement {
  const common = {
    placeholder: state === "stored" ? "Type to replace" : placeholder,
    disabled: state === "environment",
    spellcheck: "false",
  };
  if (kind === "textarea") return element("textarea", { ...common, rows: 4, class: "code" });
  if (kind === "url") return element("input", { ...common, type: "url" });
  const isHidden = secret && kind !== "text";
  return element("input", isHidden ? { ...common, type: "password", autocomplete: "new-password" } : common);
}

function credentialsForm(skill: Skill, changed: (skill: Skill) => void): HTMLElement {
  const inputs = new Map<string, { value: string }>();
  const fields = skill.credentials.map((credential) => {
    const { key, label, help, required, state } = credential;
    const input = inputFor(credential);
    inputs.set(key, input);
    const remove = () =>
      changeCredentials(skill, { [key]: null }).then(changed, (error) =>
        input.after(notice("bad", messageOf(error))),
      );
    const beside: Child[] = [
      !required && element("span", "kind", "optional"),
      badge(...states[state]),
      (state === "stored" || state === "withheld") &&
        button({ class: "quiet", "aria-label": `Remove ${label}` }, remove, "Remove"),
    ];
    return field(input, label || key, beside, help);
  });
  return form("Save", fields, async () => {
    const values = [...inputs]
      .filter(([, { value }]) => value.trim() !== "")
      .map(([key, { value }]) => [key, value]);
    if (values.length === 0)
      return notice("warning", "Type a value first. Fields that are left empty stay as they are.");
    changed(await changeCredentials(skill, Object.fromEntries(values)));
    return undefined;
  });
}

function hostList({ name, hosts }: Skill): Child[] {
  const items = hosts.map(({ host, source }) =>
    element(
      "li",
      {},
      element("code", {}, host === "*" ? "any public host" : host),
      element("span", "kind", sources[source]),
    ),
  );
  return [
    items.length > 0 ? element("ul", "hosts", items) : element("p", {}, "None."),
    element("p", "help", "To add one, run ", element("code", {}, `hone allow ${name} HOST`), "."),
  ];
}

function section(title: string, note: string, ...content: Child[]): HTMLElement {
  return element(
    "section",
    "card panel",
    element("div", {}, element("h2", {}, title), element("p", "help", note)),
    ...content,
  );
}

export function accessPanel(skill: Skill, changed: (skill: Skill) => void): HTMLElement {
  const credentials =
    skill.credentials.length > 0
      ? credentialsForm(skill, changed)
      : element("p", {}, "This skill needs none.");
  return element(
    "div",
    "access",
    section("Credentials", "They are stored encrypted, and never shown again.", credentials),
    section(
      "Reachable hosts",
      "The skill can send its credentials to these, and nowhere else.",
      hostList(skill),
    ),
  );
}
