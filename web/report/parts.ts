// Small pieces that several views use.
import { type Attributes, button, type Child, element } from "../shared/dom";
import { isGap, type List, type Run, type Status, type Text } from "./data";
import type { Tone } from "./standing";
import { counted, size, statusWords } from "./words";

export const statusTones: Record<Status, Tone> = {
  PASS: "good",
  FAIL: "bad",
  ERROR: "warning",
  SKIP: "plain",
};

export const badge = (tone: Tone, text: string) => element("span", `badge ${tone}`, text);

/** A square that shows a status by both its colour and its sign. */
export function mark(status: Status | "MISSING", attributes: Attributes = {}, isReused = false) {
  const label = status === "MISSING" ? "Not run" : statusWords[status];
  const style = `mark ${status.toLowerCase()}${isReused ? " reused" : ""}`;
  return element("span", { class: style, role: "img", "aria-label": label, ...attributes });
}

export function runMark(run: Run) {
  const label = `Run ${run.repeat}: ${statusWords[run.status].toLowerCase()}${run.isReused ? ", reused" : ""}`;
  return mark(run.status, { "aria-label": label, title: label }, run.isReused);
}

export const omission = (what: string) => element("span", "omission", `${what} left out`);

export function inline(text: Text): Child {
  return typeof text === "string" ? text : [text.head, omission(size(text.omitted)), text.tail];
}

export const startOf = (text: Text) => (typeof text === "string" ? text : text.head);

/** A text as it was written. A long one starts folded. */
export function passage(text: Text, style = ""): HTMLElement {
  const body = element("div", `passage ${style}`, inline(text));
  const start = startOf(text);
  if (start.length < 1600 && start.split("\n", 20).length < 20) return body;
  const toggle = button({ class: "link" }, () => fold(!body.classList.contains("folded")));
  function fold(isFolded: boolean) {
    body.classList.toggle("folded", isFolded);
    toggle.textContent = isFolded ? "Show all" : "Show less";
    toggle.ariaExpanded = String(!isFolded);
  }
  fold(true);
  return element("div", {}, body, toggle);
}

/** The items of a list, and its gap if it has one. */
export function listed<Item>(items: List<Item>, noun: string, show: (item: Item) => Child): Child {
  return items.map((item) => (isGap(item) ? omission(counted(item.gap, noun)) : show(item)));
}

/** Those with no value are left out. */
export function facts(pairs: Record<string, Child>) {
  const rows = Object.entries(pairs).map(
    ([name, value]) => value && element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
  return element("dl", "facts", rows);
}

export function table(style: string, heads: readonly string[], rows: readonly (readonly Child[])[]) {
  const head = heads.map((name) => element(name ? "th" : "td", { scope: name ? "col" : undefined }, name));
  const body = rows.map(([name, ...values]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, name),
      values.map((value) => element("td", {}, value)),
    ),
  );
  return element("table", style, element("thead", {}, element("tr", {}, head)), element("tbody", {}, body));
}

/** Sets properties that the style sheet reads. The page's policy allows no style attribute. */
export function styled<Target extends HTMLElement>(target: Target, values: Record<string, number>): Target {
  for (const [name, value] of Object.entries(values)) target.style.setProperty(`--${name}`, String(value));
  return target;
}
