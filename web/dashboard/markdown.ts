// marked only reads the text. HTML in it is shown as it was written, and images are not fetched.
import { Lexer, type MarkedToken, type Token } from "marked";
import { type Child, element } from "../shared/dom";
import { table } from "./widgets";

const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0" };
const decoded = (text: string) =>
  text.replace(/&(\w+);/g, (entity, name) =>
    Object.hasOwn(entities, name) ? (entities[name] ?? "") : entity,
  );

function link(href: string, children: Child[]): HTMLElement {
  if (!/^https?:\/\//i.test(href)) return element("span", {}, children);
  return element("a", { href, target: "_blank", rel: "noopener noreferrer" }, children);
}

function nodeOf(token: MarkedToken): Child {
  switch (token.type) {
    case "heading":
      return element((["h2", "h3", "h4"] as const)[token.depth - 1] ?? "h5", {}, nodesOf(token.tokens));
    case "paragraph":
      return element("p", {}, nodesOf(token.tokens));
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return element(token.type, {}, nodesOf(token.tokens));
    case "br":
    case "hr":
      return element(token.type);
    case "code":
      return element("pre", {}, element("code", {}, token.text));
    case "codespan":
      return element("code", {}, token.text);
    case "link":
    case "image":
      return link(token.href, nodesOf(token.tokens));
    case "list": {
      const items = token.items.map((item) => element("li", {}, nodesOf(item.tokens)));
      return token.ordered ? element("ol", { start: Number(token.start) }, items) : element("ul", {}, items);
    }
    case "table": {
      const cells = (row: { tokens: Token[] }[]) =>
        row.map((cell) => element("span", {}, nodesOf(cell.tokens)));
      return table(cells(token.header), token.rows.map(cells));
    }
    case "text":
      return token.tokens ? element("span", {}, nodesOf(token.tokens)) : decoded(token.text);
    case "escape":
      return token.text;
    case "def":
      return undefined;
    default:
      return token.raw;
  }
}

const nodesOf = (tokens: Token[]): Child[] => (tokens as MarkedToken[]).map(nodeOf);

export const markdown = (text: string) => element("article", "prose", nodesOf(Lexer.lex(text)));
