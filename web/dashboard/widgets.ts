import { type Child, element, fill } from "../shared/dom";

export function table(headings: Child[], rows: Child[][]): HTMLElement {
  const row = (tag: "th" | "td", cells: Child[]) =>
    element(
      "tr",
      {},
      cells.map((cell) => element(tag, {}, cell)),
    );
  const head = element("thead", {}, row("th", headings));
  const body = element(
    "tbody",
    {},
    rows.map((cells) => row("td", cells)),
  );
  return element("div", "table", element("table", {}, head, body));
}

export type Tone = "good" | "warning" | "bad" | "plain";

export const badge = (tone: Tone, text: string) => element("span", `badge ${tone}`, text);

export const notice = (tone: Tone, ...children: Child[]) =>
  element("div", { class: `notice ${tone}`, role: tone === "bad" ? "alert" : "status" }, children);

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

let lastId = 0;

/** A control with its label, what follows the label, and its help. */
export function field(control: HTMLElement, label: string, beside: Child[], help?: string): HTMLElement {
  control.id = `field-${++lastId}`;
  const hint = help ? element("p", { class: "help", id: `${control.id}-help` }, help) : undefined;
  if (hint) control.setAttribute("aria-describedby", hint.id);
  const head = element("div", "field-head", element("label", { for: control.id }, label), beside);
  return element("div", "field", head, control, hint);
}

/** A form whose button is disabled while `submit` runs, and which shows below it what that gives or throws. */
export function form(label: string, fields: Child[], submit: () => Promise<Child>): HTMLFormElement {
  const button = element("button", "primary", label);
  const outcome = element("div", "outcome");
  const made = element("form", { autocomplete: "off" }, fields, element("div", {}, button), outcome);
  made.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = true;
    fill(outcome, await submit().catch((error) => notice("bad", messageOf(error))));
    button.disabled = false;
  });
  return made;
}
