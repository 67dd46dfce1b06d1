// A form to try an action, built from the schema of its parameters.

import { type Child, element } from "../shared/dom";
import { type Action, execute, type Outcome, type Schema } from "./api";
import { badge, field, form, notice } from "./widgets";

interface Control {
  input: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
  kind: string;
  /** Of a text that is not empty. */
  read(text: string): unknown;
}

function controlFor(schema: Schema): Control {
  const types = [schema.type].flat().filter((type) => type !== "null");
  const type = types.length === 1 ? types[0] : undefined;
  const fallback =
    typeof schema.default === "string" ? schema.default : (JSON.stringify(schema.default) ?? "");
  const choices = type === "boolean" ? [true, false] : schema.enum;
  if (choices) {
    const options = choices.map((choice, index) =>
      element("option", { value: String(index) }, String(choice)),
    );
    const none = element("option", { value: "" }, fallback && `${fallback} (default)`);
    return {
      input: element("select", {}, none, options),
      kind: type ?? "choice",
      read: (index) => choices[Number(index)],
    };
  }
  if (type === "number" || type === "integer") {
    const input = element("input", {
      type: "number",
      step: type === "integer" ? "1" : "any",
      placeholder: fallback,
    });
    return { input, kind: type, read: Number };
  }
  const input = element("textarea", { rows: 1, placeholder: fallback, spellcheck: "false" });
  if (type === "string") return { input, kind: type, read: String };
  input.className = "code";
  return { input, kind: type ? `${type}, as JSON` : "JSON", read: JSON.parse };
}

/** A control that is left empty is left out, so that the action's default holds. */
function paramsOf(controls: Map<string, Control>): object {
  const given = [...controls].filter(([, { input }]) => input.value !== "");
  return Object.fromEntries(
    given.map(([name, { input, read }]) => {
      try {
        return [name, read(input.value)];
      } catch {
        throw new Error(`${name} is not JSON. A text needs "quotes", and a list [brackets].`);
      }
    }),
  );
}

function outcomeOf(outcome: Outcome, milliseconds: number): HTMLElement {
  if (!outcome.success)
    return notice("bad", outcome.code && element("strong", {}, outcome.code), outcome.error);
  return element(
    "div",
    "result",
    element(
      "div",
      "field-head",
      badge("good", "OK"),
      element("span", "kind", `${Math.round(milliseconds)} ms`),
    ),
    outcome.warning && notice("warning", outcome.warning),
    element("pre", { tabindex: 0 }, JSON.stringify(outcome.result, null, 2) ?? "No result"),
  );
}

export function actionForm(skill: string, action: Action): HTMLElement {
  const controls = new Map<string, Control>();
  const fields: Child[] = Object.entries(action.params.properties ?? {}).map(([name, schema]) => {
    const control = controlFor(schema);
    const isRequired = action.params.required?.includes(name) ?? false;
    controls.set(name, control);
    control.input.required = isRequired;
    const beside = [
      element("span", "kind", control.kind),
      isRequired && element("span", "required", "required"),
    ];
    return field(control.input, name, beside, schema.description);
  });
  return form("Run", fields, async () => {
    const start = performance.now();
    const outcome = await execute(skill, action.name, paramsOf(controls));
    return outcomeOf(outcome, performance.now() - start);
  });
}
