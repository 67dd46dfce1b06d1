// What the catalogue and a skill's own page both show.

import { element } from "../shared/dom";
import type { Problem, SkillSummary } from "./api";
import { badge, notice } from "./widgets";

export const addressOf = (...parts: string[]) => `#/${parts.map(encodeURIComponent).join("/")}`;

/** As an image, an SVG can neither run script nor fetch anything. */
export function logoOf({ logo, emoji, title }: SkillSummary): HTMLElement {
  const sign = element(
    "span",
    { class: "logo", "aria-hidden": "true" },
    emoji || [...title][0]?.toUpperCase(),
  );
  if (!logo) return sign;
  // Inline SVG needs no namespace, but an image does.
  const svg = /\bxmlns=/.test(logo) ? logo : logo.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
  const src = `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`;
  const image = element("img", { src, alt: "" });
  const tile = element("span", "logo picture", image);
  image.addEventListener("error", () => tile.replaceWith(sign));
  return tile;
}

export function readinessOf({ actionCount, credentials }: SkillSummary): HTMLElement {
  if (actionCount === 0) return badge("plain", "Instructions");
  if (credentials.some(({ state }) => state === "withheld")) return badge("bad", "Reaches new hosts");
  const isMissing = credentials.some(({ required, state }) => required && state === "unset");
  return isMissing ? badge("warning", "Needs credentials") : badge("good", "Ready");
}

/** hone's messages put names between backticks. */
function lineOf({ message }: Problem): HTMLElement {
  return element(
    "p",
    {},
    message.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part)),
  );
}

export const problemNotice = (problems: Problem[]) =>
  problems.length > 0 && notice("warning", problems.map(lineOf));
