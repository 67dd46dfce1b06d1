import { element } from "../shared/dom";
import { overview } from "./data";
import { figuresView, totalsView } from "./figures";
import { Grid } from "./grid";
import { currentPlace } from "./place";
import { Sheet } from "./sheet";
import { verdictView } from "./verdict";

const grid = new Grid();
const sheet = new Sheet();

function followAddress() {
  const place = currentPlace();
  if (place) return sheet.show(place, grid.matches);
  sheet.dialog.close();
  if (sheet.subject) grid.focus(sheet.subject);
}

const key = (name: string) => element("kbd", {}, name);

document.body.prepend(
  element("main", {}, verdictView(), figuresView(), grid.view(), totalsView()),
  element(
    "footer",
    {},
    element("span", {}, `Made by hone ${overview.version}`),
    element(
      "span",
      "keys",
      [key("/"), " filter"],
      [key("↑"), key("↓"), " move"],
      [key("Enter"), " open"],
      [key("j"), key("k"), " next and previous"],
      [key("Esc"), " close"],
    ),
  ),
  sheet.dialog,
);

addEventListener("keydown", (event) => {
  if (event.key !== "/" || sheet.dialog.open || event.target === grid.search) return;
  event.preventDefault();
  grid.search.focus();
});

// The trials' details follow this script in the file.
addEventListener("DOMContentLoaded", () => {
  addEventListener("hashchange", followAddress);
  followAddress();
});
