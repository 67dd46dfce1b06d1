// The files that an agent changed, as diffs.
import { type Child, element } from "../shared/dom";
import type { Change, Evidence, Text } from "./data";
import { badge, listed, omission } from "./parts";
import { size } from "./words";

const mostOpenFiles = 5;
const changeTones = { added: "good", modified: "plain", deleted: "bad" } as const;

/** The lines of a unified patch. Until the first hunk, they have no numbers. */
function lines(patch: string): Child {
  let before = Number.NaN;
  let after = Number.NaN;
  return patch
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => {
      const hunk = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line);
      if (hunk) [before, after] = [Number(hunk[1]), Number(hunk[2])];
      if (hunk || line.startsWith("\\")) return element("div", "line hunk", element("span", {}, line));
      const sign = line.charAt(0);
      const numbers = {
        "data-before": (sign !== "+" && before++) || "",
        "data-after": (sign !== "-" && after++) || "",
      };
      const tag = sign === "+" ? "ins" : sign === "-" ? "del" : "span";
      return element(
        "div",
        { class: `line ${tag}`, ...numbers },
        element(tag, { "data-sign": sign }, line.slice(1)),
      );
    });
}

function diff(patch: Text) {
  const hunks = (text: string) => text.slice(Math.max(text.search(/^@@ /m), 0));
  return element(
    "div",
    "diff",
    typeof patch === "string"
      ? lines(hunks(patch))
      : [lines(hunks(patch.head)), omission(size(patch.omitted)), lines(patch.tail)],
  );
}

function file(change: Change, isOpen: boolean) {
  return element(
    "details",
    { class: "file", open: isOpen && change.patch !== "" },
    element(
      "summary",
      {},
      element("code", "path", change.path),
      change.kind !== "deleted" && element("span", "aside", size(change.size)),
      badge(changeTones[change.kind], change.kind),
    ),
    change.patch
      ? diff(change.patch)
      : element("p", "muted", "There is no diff: it is empty, large or not text."),
  );
}

export function changesView({ changes, areChangesWhole }: Evidence): Child {
  if (changes.length === 0 && areChangesWhole) return undefined;
  return [
    listed(changes, "file", (change) => file(change, changes.length <= mostOpenFiles)),
    !areChangesWhole && element("p", "muted", "The agent changed more than was saved."),
  ];
}
