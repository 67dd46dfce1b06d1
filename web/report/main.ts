import { element } from "../shared/dom";
import { overview } from "./data";

const rows = overview.cases.map(({ id, runs, fault }) =>
  element(
    "tr",
    {},
    element("th", {}, id),
    runs.map((arm) => element("td", {}, arm.map((run) => run.status).join(" "))),
    element("td", {}, fault),
  ),
);
const heads = ["case", ...overview.arms.map((arm) => arm.name)].map((name) => element("th", {}, name));
document.body.append(element("h1", {}, overview.skill), element("table", {}, element("tr", {}, heads), rows));
